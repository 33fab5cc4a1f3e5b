"""The files that other tools export, and our own. Each module says whether a file `fits` it, and can `read` it."""
