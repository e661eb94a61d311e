"""One reader for each kind of file. Each is imported, with its libraries, when its kind is met."""
