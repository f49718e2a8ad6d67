# What the dashboard may launch. Copy this file to the folder in which you run `pokegym serve`.
agents:
  guide:
    policy: guide
    description: A script that knows the way to the first badge.
  random options:
    policy: random
    env_args: {view: options}
  # trained:
  #   policy: runs/my-training-folder

  haiku:  # needs ANTHROPIC_API_KEY
    policy: anthropic:claude-haiku-4-5
    policy_args: {show: both, grid: true}
    budget: 0.50  # dollars from each launch; 5 by default, or unlimited
    supervisor: {rollbacks: 3}
  small model:
    policy: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    policy_args: {head: choice}
    max_turns: 100

  hermes:
    preset: hermes
    timeout: 240
  my command:  # called each turn; it reads the prompt and prints its reply
    command: [python, my_agent.py, --picture, "{picture}"]
    resume: [--chat, "{conversation}"]
    conversation: '^chat: (\S+)$'
  my script:  # started once; it plays through the client
    command: [python, examples/remote_agent.py]
    once: true
