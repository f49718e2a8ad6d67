"""The limits on a request."""

MAX_BODY = 1 << 20  # bytes
MAX_UPLOAD = 8 << 20  # bytes
MAX_ACTIONS = 200  # in one list
MAX_WAIT = 3_600  # frames of one wait or hold
MAX_LIST_FRAMES = 36_000  # that one list asks for
MAX_NAME = 100  # characters
MAX_EVENT = 10_000  # characters
MAX_TURN_TEXT = 100_000  # characters
MAX_INSTRUCTION = 600  # characters, of an objective too
MAX_INSTRUCTIONS = 20  # that wait for an agent
MAX_OBJECTIVES = 30
MAX_PAGE = 500  # turns, events or runs in one reply
MAX_PLAYTHROUGHS = 10_000
MAX_SOCKETS = 100
MAX_QUEUED = 256  # requests that wait for the game
MAX_QUEUE_SECONDS = 30  # that one of them waits
