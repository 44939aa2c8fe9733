"""What the page and programs can ask. Each handler reads its request, and leaves the work to the session."""
