agents:
  guide: guide
  model: {policy: "stand-in:uniform", budget: 0.5, max_turns: 3}
  mine: {command: [python, my_agent.py, "{prompt_file}"], timeout: 60}
