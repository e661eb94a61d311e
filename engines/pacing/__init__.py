"""When each call may start: within the quota that all workers share, and as fast as the server keeps up."""
