"""The whole journal: paging, filters and search."""
