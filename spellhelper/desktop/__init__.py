"""The Qt front end: the window, and live play's overlay and controls."""
