"""Where pictures come from: a file, the screen, the clipboard, a phone, a folder."""
