// Encodes a shared picture off the page's thread, or else answers after a pause.
onmessage = async ({ data: { frame, quality, pause } }) => {
  if (!frame) {
    setTimeout(() => postMessage(null), pause);
    return;
  }
  const canvas = new OffscreenCanvas(frame.width, frame.height);
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
  postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality }));
};
