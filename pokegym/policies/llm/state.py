"""What a model's policy keeps between turns. The history and the notes are the head's."""

from dataclasses import dataclass, field

from pokegym.wrappers.text_lines import clip

MAX_MESSAGE = 600  # characters of a supervisor's note
MAX_NOTES = 5  # of the supervisor's that wait for the next turn; the newest
SUPERVISOR = "From the supervisor"  # begins each of those


@dataclass
class PolicyState:
    """A policy's memory, as JSON values."""

    messages: list[str] = field(default_factory=list)  # instructions and notes for the next turn
    pictures: list[str] = field(default_factory=list)  # recent screens, in Base64
    escalated: int = 0  # turns left to the stronger model

    def tell(self, message: str) -> None:
        """Keeps a message for the next turn. A person's is never cut or dropped."""
        message = message.encode(errors="replace").decode()
        if message.startswith(SUPERVISOR):
            notes = [each for each in self.messages if each.startswith(SUPERVISOR)]
            for old in notes[: 1 - MAX_NOTES]:
                self.messages.remove(old)
            message = clip(message, MAX_MESSAGE)
        elif message in self.messages:  # the server repeats it when the model is launched again
            return
        self.messages.append(message)
