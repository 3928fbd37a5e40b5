"""One reply from a server: the request, retries, the rate limit, the cache and the budget."""
