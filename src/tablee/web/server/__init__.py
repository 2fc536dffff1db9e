"""The process, its sockets, and what stands before every route."""
