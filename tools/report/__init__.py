"""Tables and charts of the JSON that lanewise_bench writes."""
