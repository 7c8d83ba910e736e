"""A kit as files: meshes, zip archives and the folder."""
