"""Write and call God Mode's durable agents."""
