"""Short records of finished tool turns and agent jobs."""
