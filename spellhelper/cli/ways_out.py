"""The command line's own way out of a warning or an error, by its code."""

WAYS_OUT = {
    "download-failed": "check the connection, or name a saved copy with --from FILE.",
    "several-grids": "choose another with --grid N or --region X,Y,W,H.",
}
