"""Ready-made tools. An assistant has none of them until it lists it."""
