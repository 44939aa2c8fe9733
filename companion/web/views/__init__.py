"""The box and its games as JSON, with every name filled in, so that a browser only has to lay them out."""
