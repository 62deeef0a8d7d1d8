"""The command line's own way out of a warning or an error, by its code."""

WAYS_OUT = {
    "several-grids": "choose another with --grid N or --region X,Y,W,H.",
}
