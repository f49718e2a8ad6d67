site_name: pokegym
site_dir: build/site
exclude_docs: tools/
hooks: [docs/tools/hooks.py]
extra_css: [site.css]

theme:
  name: material
  font: false  # no web fonts
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            separate_signature: true
            inherited_members: true

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start:
      - Overview: index.md
      - quickstart.md
      - setup.md
  - How-to:
      - Reinforcement learning:
          - how-to/train.md
          - how-to/own-method.md
          - how-to/ablation.md
          - how-to/custom-reward.md
          - how-to/custom-task.md
          - how-to/curriculum.md
          - how-to/exploration.md
          - how-to/imitation.md
          - how-to/own-loop.md
          - how-to/pokemon-red-experiments.md
          - how-to/vector.md
          - how-to/snapshots.md
          - how-to/cluster.md
      - Evaluation:
          - how-to/evaluate.md
          - how-to/baselines.md
          - how-to/custom-policy.md
          - how-to/record.md
      - Language models and agents:
          - how-to/hosted-model.md
          - how-to/local-model.md
          - how-to/prompts.md
          - how-to/finetune.md
          - how-to/serve.md
          - how-to/dashboard.md
          - how-to/agents.md
  - Reference:
      - Envs:
          - reference/envs.md
          - reference/observations-and-rewards.md
          - reference/game-state.md
          - reference/skills.md
          - reference/guide.md
          - reference/vector-env.md
          - reference/cores.md
      - Tools:
          - reference/cli.md
          - reference/configs.md
          - reference/scores.md
          - reference/llm.md
          - reference/file-formats.md
          - reference/http-api.md
      - Games:
          - reference/games/red.md
          - reference/games/firered.md
          - reference/games/practice.md
  - API reference:
      - api.md
      - python/pokegym.md
      - python/pokegym.envs.md
      - python/pokegym.emulators.md
      - python/pokegym.skills.md
      - python/pokegym.tasks.md
      - python/pokegym.wrappers.md
      - python/pokegym.vector.md
      - python/pokegym.policies.md
      - python/pokegym.policies.llm.md
      - python/pokegym.runs.md
      - python/pokegym.train.md
      - python/pokegym.server.md
  - Results:
      - results.md
      - benchmarks.md
  - Development:
      - architecture.md
      - develop/add-a-task.md
      - develop/add-a-game.md
      - develop/add-a-core.md
      - develop/fast-path.md
      - develop/testing.md
