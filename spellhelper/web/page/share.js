// Sharing the game's tab or window, and sending its pictures to the server.
import { Refusal, request } from "./connection.js";
import { redraw, set, store } from "./store.js";

const FRAMES_A_SECOND = 20;
const LOOK_MILLISECONDS = 15;
/** A still picture is sent again this often, to show that the browser is still there. */
const REPEAT_MILLISECONDS = 1000;
const LONGEST_SIDE = 2000;
const JPEG_QUALITY = 0.9;

/** False on phones, and on any address but this computer's own. */
export const canShare = !!navigator.mediaDevices?.getDisplayMedia && "VideoFrame" in window;
/** Ends the sharing. @type {(() => void) | null} */
let stop = null;

export const isSharing = () => stop !== null;
export const stopSharing = () => stop?.();

export async function startSharing() {
  const size = { max: LONGEST_SIDE };
  const wishes = {
    video: { frameRate: FRAMES_A_SECOND, width: size, height: size, displaySurface: "browser" },
    selfBrowserSurface: "exclude",
  };
  let stream;
  try {
    stream = await navigator.mediaDevices.getDisplayMedia(wishes);
  } catch {
    const error = "Nothing was shared: choose the game's tab, and allow screen recording if asked.";
    set(store, { error });
    return;
  }
  const [track] = stream.getVideoTracks();
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  // A hidden tab's own timers slow to one a second. A worker's do not.
  const sender = new Worker("share-worker.js");
  let delivery = Promise.resolve();
  stop = () => {
    stop = null;
    sender.terminate();
    track.stop();
    // After the last picture, which would start the watch again. If this fails, silence ends it.
    delivery.then(() => request("do/stop-sharing", { method: "POST" })).catch(() => {});
    redraw();
  };
  track.onended = stopSharing;
  set(store, { error: null });
  // Chromium can drop a tab's first frame, and films a still tab again only at a least rate, which
  // `getDisplayMedia` does not take. A browser that refuses it goes on as it was.
  const frameRate = { min: 1000 / REPEAT_MILLISECONDS, max: FRAMES_A_SECOND };
  track.applyConstraints({ frameRate, width: size, height: size }).catch(() => {});
  await video.play();
  const nextFrame = frameGrabber(video);
  sender.onmessage = async ({ data: picture }) => {
    if (picture) await (delivery = deliver(picture));
    const frame = nextFrame();
    if (frame) sender.postMessage({ frame, quality: JPEG_QUALITY }, [frame]);
    else sender.postMessage({ pause: LOOK_MILLISECONDS });
  };
  sender.postMessage({ pause: 0 });
}

/** Gives a function that gives the video's frame, if one is due. @param {HTMLVideoElement} video */
function frameGrabber(video) {
  let last = { timestamp: -1, at: -Infinity };
  return () => {
    const waited = performance.now() - last.at;
    if (waited < 1000 / FRAMES_A_SECOND || video.readyState < video.HAVE_CURRENT_DATA) return null;
    const frame = new VideoFrame(video);
    if (frame.timestamp === last.timestamp && waited < REPEAT_MILLISECONDS) {
      frame.close();
      return null;
    }
    last = { timestamp: frame.timestamp, at: performance.now() };
    return frame;
  };
}

/** @param {Blob} picture */
async function deliver(picture) {
  try {
    if (isSharing()) await request("frames", { method: "POST", body: picture });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unreachable") return; // It may come back.
    stopSharing();
    set(store, { error: error.message });
  }
}
