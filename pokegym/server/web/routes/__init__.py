"""The routes. One that changes the game queues a job for its thread; one that looks never waits."""
