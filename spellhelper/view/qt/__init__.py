"""The overlay and the windows. Only this package imports Qt."""
