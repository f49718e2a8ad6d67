# A word that ends in = is optional. One that begins with * has no position.
pokegym.IDS: ''
pokegym.Task: name start goal max_steps stall_steps *start_menu= *ends_on_blackout= *rewards= *tile_maps=
  *varied_start= *spaces= *observations= *version=
pokegym.Task.name: ''
pokegym.Task.start: ''
pokegym.Task.goal: ''
pokegym.Task.max_steps: ''
pokegym.Task.stall_steps: ''
pokegym.Task.start_menu: ''
pokegym.Task.ends_on_blackout: ''
pokegym.Task.rewards: ''
pokegym.Task.tile_maps: ''
pokegym.Task.version: ''
pokegym.Task.env_args: ''
pokegym.EndReason: '*GOAL= *BLACKOUT= *MAX_STEPS= *STALLED='
pokegym.RewardTerm: ''
pokegym.RewardTerm.name: ''
pokegym.RewardTerm.weight: ''
pokegym.RewardTerm.reset: state
pokegym.RewardTerm.__call__: state progress
pokegym.RewardTerm.get_state: ''
pokegym.RewardTerm.set_state: state
pokegym.ObservationPart: ''
pokegym.ObservationPart.name: ''
pokegym.ObservationPart.space: ''
pokegym.ObservationPart.reset: state
pokegym.ObservationPart.__call__: state progress
pokegym.ObservationPart.get_state: ''
pokegym.ObservationPart.set_state: state
pokegym.Progress: ''
pokegym.Progress.steps: ''
pokegym.Progress.frames: ''
pokegym.Progress.milestones: ''
pokegym.Progress.start_milestones: ''
pokegym.Progress.visits: ''
pokegym.Progress.tiles: ''
pokegym.Progress.levels: ''
pokegym.Progress.blackouts: ''
pokegym.Progress.game: ''
pokegym.Progress.stalled_for: ''
pokegym.Progress.new_tiles: ''
pokegym.Progress.new_events: ''
pokegym.Progress.new_levels: ''
pokegym.Progress.new_milestones: ''
pokegym.Progress.new_blackouts: ''
pokegym.Direction: '*UP= *DOWN= *LEFT= *RIGHT='
pokegym.Mode: '*INTRO= *OVERWORLD= *DIALOG= *MENU= *BATTLE= *BUSY='
pokegym.Tile: '*WALL= *FLOOR= *GRASS= *WATER= *DOOR= *LEDGE_UP= *LEDGE_DOWN= *LEDGE_LEFT= *LEDGE_RIGHT=
  *COUNTER= *PERSON='
pokegym.GameState: ''
pokegym.GameState.flag: number
pokegym.GameState.to_dict: ''
pokegym.Snapshot: ''
pokegym.Snapshot.save: path
pokegym.Snapshot.load: path
pokegym.Snapshot.to_bytes: ''
pokegym.Snapshot.from_bytes: data *name=
pokegym.find_rom: game path=
pokegym.Session: rom *fidelity= *core= *battery=
pokegym.Session.step: buttons *wait_for_input=
pokegym.Session.press: press
pokegym.Session.play: script
pokegym.Session.state: ''
pokegym.Session.screen: ''
pokegym.Session.close: ''
pokegym.Session.game: ''
pokegym.Session.emulator: ''
pokegym.Rom: ''
pokegym.Rom.path: ''
pokegym.Rom.game: ''
pokegym.Game: ''
pokegym.Game.world: ''
pokegym.Game.decode: memory
pokegym.Game.new_game: look
pokegym.World: ''
pokegym.World.map: map_id
pokegym.World.map_names: ''
pokegym.World.species_names: ''
pokegym.World.species: dex_number
pokegym.World.item: item_id
pokegym.World.move: move_id
pokegym.World.effectiveness: attack defense
pokegym.World.damage: attacker defender move_id *attacker_badges= *defender_badges=
pokegym.World.speed: pokemon badges=
pokegym.Map: ''
pokegym.Map.id: ''
pokegym.Map.name: ''
pokegym.Map.width: ''
pokegym.Map.height: ''
pokegym.Map.tiles: ''
pokegym.Map.warps: ''
pokegym.Map.connections: ''
pokegym.Map.signs: ''
pokegym.Map.people: ''
pokegym.Map.encounters: ''
pokegym.Map.shops: ''
pokegym.Button: '*NONE= *A= *B= *SELECT= *START= *RIGHT= *LEFT= *UP= *DOWN='
pokegym.Press: buttons hold frames held=
pokegym.Press.buttons: ''
pokegym.Press.hold: ''
pokegym.Press.frames: ''
pokegym.Press.held: ''
pokegym.PokegymError: ''
pokegym.RomError: ''
pokegym.SetupError: ''
pokegym.StateError: ''
pokegym.UsageError: ''
pokegym.envs.PokemonEnv: ''
pokegym.envs.PokemonEnv.game_state: ''
pokegym.envs.PokemonEnv.milestones: ''
pokegym.envs.PokemonEnv.snapshot: ''
pokegym.envs.PokemonEnv.restore: snapshot
pokegym.envs.PokemonEnv.read_memory: address length
pokegym.envs.PokemonEnv.action_masks: ''
pokegym.envs.PokemonEnv.get_action_meanings: ''
pokegym.envs.PokemonEnv.press: press
pokegym.envs.PokemonEnv.session: ''
pokegym.envs.PokemonEnv.attachments: ''
pokegym.envs.PokemonEnv.env_index: ''
pokegym.emulators.Button: '*NONE= *A= *B= *SELECT= *START= *RIGHT= *LEFT= *UP= *DOWN='
pokegym.emulators.Console: '*GAME_BOY= *GBA='
pokegym.emulators.open_emulator: console rom *core= *battery= *sound= *patches=
pokegym.emulators.Emulator: ''
pokegym.emulators.Emulator.run: frames buttons= *draw=
pokegym.emulators.Emulator.screen: ''
pokegym.emulators.Emulator.memory: ''
pokegym.emulators.Emulator.read: address length
pokegym.emulators.Emulator.save_state: ''
pokegym.emulators.Emulator.load_state: state
pokegym.emulators.Emulator.close: ''
pokegym.emulators.Memory: ''
pokegym.emulators.Memory.read: address length
pokegym.emulators.Memory.u8: address
pokegym.emulators.Memory.u16: address
pokegym.emulators.Memory.u32: address
pokegym.emulators.Memory.frozen: ''
pokegym.skills.Skills: session
pokegym.skills.Skills.call: name **...
pokegym.skills.Skills.goto: x y
pokegym.skills.Skills.goto_map: name
pokegym.skills.Skills.talk_to: person
pokegym.skills.Skills.heal: ''
pokegym.skills.Skills.resume: ''
pokegym.skills.Skills.find_battle: ''
pokegym.skills.Skills.buy: name quantity=
pokegym.skills.Skills.take_starter: starter
pokegym.skills.Skills.advance_dialog: ''
pokegym.skills.Skills.choose: entry
pokegym.skills.Skills.go_back: ''
pokegym.skills.Skills.battle_move: slot
pokegym.skills.Skills.switch: slot
pokegym.skills.Skills.run_away: ''
pokegym.skills.Skills.use_item: name target=
pokegym.skills.Skills.nickname: name=
pokegym.skills.Skills.learn_move: forget=
pokegym.skills.Skills.wait: ''
pokegym.skills.Skills.use_move: name
pokegym.skills.Skills.fly: town
pokegym.skills.Skills.interact: x y
pokegym.skills.Skills.push_boulder: x y boulder=
pokegym.skills.Skills.ride_lift: floor
pokegym.skills.Skills.teach: name target forget=
pokegym.skills.Skills.give_item: name target
pokegym.skills.Skills.swap: slot other
pokegym.skills.Skills.sell: name quantity=
pokegym.skills.Skills.toss: name quantity=
pokegym.skills.Skills.deposit: slot
pokegym.skills.Skills.withdraw: name
pokegym.skills.Skills.deposit_item: name quantity=
pokegym.skills.Skills.withdraw_item: name quantity=
pokegym.skills.Skills.catch: ball=
pokegym.skills.Skills.safari_turn: action
pokegym.skills.Skills.aim_move: slot target
pokegym.skills.Result: '*DONE= *INTERRUPTED= *IMPOSSIBLE='
pokegym.skills.Outcome: ''
pokegym.skills.Outcome.result: ''
pokegym.skills.Outcome.reason: ''
pokegym.skills.Outcome.text: ''
pokegym.skills.SKILLS: ''
pokegym.skills.SkillSpec: ''
pokegym.skills.SkillSpec.name: ''
pokegym.skills.SkillSpec.description: ''
pokegym.skills.SkillSpec.limit: ''
pokegym.skills.SkillSpec.json_schema: ''
pokegym.skills.legal_options: world state
pokegym.skills.useful_buttons: state
pokegym.skills.OptionKind: '*CONTINUE= *ANSWER= *BACK= *MOVE= *SWITCH= *ITEM= *RUN= *EXIT= *TALK= *STARTER=
  *HEAL= *BUY= *GRASS= *FIELD_MOVE= *OPERATE= *TOOL= *MANAGE='
pokegym.skills.Option: ''
pokegym.skills.Option.id: ''
pokegym.skills.Option.kind: ''
pokegym.skills.Option.description: ''
pokegym.skills.Option.skill: ''
pokegym.skills.Option.arguments: ''
pokegym.tasks.Guide: session *starter= *start_menu= *searches=
pokegym.tasks.Guide.next_button: ''
pokegym.tasks.OptionGuide: session *starter=
pokegym.tasks.OptionGuide.next_option: options
pokegym.tasks.OptionGuide.wanted_option: options
pokegym.wrappers.action_masks: env
pokegym.wrappers.ActionSubset: env actions
pokegym.wrappers.FrameStack: env size parts=
pokegym.wrappers.FrameStack.restore: snapshot
pokegym.wrappers.TextObservation: env *show= *grid= *scale= *hints=
pokegym.wrappers.TextObservation.restore: snapshot
pokegym.wrappers.ChoiceHead: env *pick= *forecast= **...
pokegym.wrappers.JsonHead: env **...
pokegym.wrappers.ToolsHead: env *skills= *navigation= **...
pokegym.wrappers.Head: ''
pokegym.wrappers.Head.instructions: ''
pokegym.wrappers.Head.tools: ''
pokegym.wrappers.Head.chat: ''
pokegym.wrappers.Head.step: action
pokegym.wrappers.Head.snapshot: ''
pokegym.wrappers.Head.restore: snapshot
pokegym.wrappers.Reply: text= *calls= *probabilities= *forecast= *fault=
pokegym.wrappers.Reply.text: ''
pokegym.wrappers.Reply.calls: ''
pokegym.wrappers.Reply.probabilities: ''
pokegym.wrappers.Reply.forecast: ''
pokegym.wrappers.Reply.fault: ''
pokegym.wrappers.Call: name arguments=
pokegym.wrappers.Call.name: ''
pokegym.wrappers.Call.arguments: ''
pokegym.wrappers.map_picture: place visits= *scale=
pokegym.wrappers.ScreenGrid: ''
pokegym.wrappers.ScreenGrid.of: state console
pokegym.wrappers.ScreenGrid.position: label
pokegym.wrappers.ScreenGrid.label: column row
pokegym.wrappers.ScreenGrid.overlay: screen *scale=
pokegym.wrappers.ScreenGrid.ascii: ''
pokegym.vector.WorkerError: ''
pokegym.vector.PokemonVectorEnv: ''
pokegym.vector.PokemonVectorEnv.reset: '*seed= *options='
pokegym.vector.PokemonVectorEnv.step: actions
pokegym.vector.PokemonVectorEnv.reset_each: '*seed= *options='
pokegym.vector.PokemonVectorEnv.step_each: actions
pokegym.vector.PokemonVectorEnv.set_reset_options: options indices=
pokegym.vector.PokemonVectorEnv.send: actions indices=
pokegym.vector.PokemonVectorEnv.recv: count=
pokegym.vector.PokemonVectorEnv.action_masks: indices=
pokegym.vector.PokemonVectorEnv.snapshot: indices=
pokegym.vector.PokemonVectorEnv.restore: snapshots indices=
pokegym.vector.PokemonVectorEnv.call: name *... *indices= **...
pokegym.vector.PokemonVectorEnv.apply: function indices=
pokegym.vector.PokemonVectorEnv.get_attr: name indices=
pokegym.vector.PokemonVectorEnv.set_attr: name values indices=
pokegym.vector.SB3VecEnv: vector_env
pokegym.vector.SB3VecEnv.vector_env: ''
pokegym.policies.Capped: ''
pokegym.policies.Policy: ''
pokegym.policies.Policy.act: observation info
pokegym.policies.Policy.profile: ''
pokegym.policies.Policy.env: ''
pokegym.policies.Policy.journal: ''
pokegym.policies.Policy.check: ''
pokegym.policies.Policy.wrap: env
pokegym.policies.Policy.reset: seed
pokegym.policies.Policy.observe: observation reward done info
pokegym.policies.Policy.tell: note
pokegym.policies.Policy.get_state: ''
pokegym.policies.Policy.set_state: state
pokegym.policies.Policy.report: turns
pokegym.policies.Policy.close: ''
pokegym.policies.Profile: name= *view= *aids= *settings= *env_id= *other_env_ids= *env_args= *task_args=
  *training_seed= *max_workers= *waits= *default_budget=
pokegym.policies.Profile.name: ''
pokegym.policies.Profile.view: ''
pokegym.policies.Profile.aids: ''
pokegym.policies.Profile.settings: ''
pokegym.policies.Profile.env_id: ''
pokegym.policies.Profile.env_args: ''
pokegym.policies.Profile.task_args: ''
pokegym.policies.Profile.default_budget: ''
pokegym.policies.Profile.training_seed: ''
pokegym.policies.Profile.max_workers: ''
pokegym.policies.Profile.waits: ''
pokegym.policies.Journal: ''
pokegym.policies.Journal.emit: kind text= **...
pokegym.policies.Journal.count: '**...'
pokegym.policies.Journal.end_turn: summary= **...
pokegym.policies.Journal.keep_picture: picture
pokegym.policies.Journal.add_aid: aid
pokegym.policies.Journal.usage: ''
pokegym.policies.Journal.budget_left: ''
pokegym.policies.Note: kind text
pokegym.policies.Note.kind: ''
pokegym.policies.Note.text: ''
pokegym.policies.llm.ProviderError: message *status= *transient= *retry_after= *maybe_billed=
pokegym.policies.llm.Provider: model= settings=
pokegym.policies.llm.Provider.answer: request
pokegym.policies.llm.Provider.check: ''
pokegym.policies.llm.Provider.close: ''
pokegym.policies.llm.Provider.price: ''
pokegym.policies.llm.Provider.free: ''
pokegym.policies.llm.Provider.is_hosted: ''
pokegym.policies.llm.Provider.probabilities_from: ''
pokegym.policies.llm.Provider.model: ''
pokegym.policies.llm.Provider.settings: ''
pokegym.policies.llm.Request: ''
pokegym.policies.llm.Request.system: ''
pokegym.policies.llm.Request.text: ''
pokegym.policies.llm.Request.pictures: ''
pokegym.policies.llm.Request.tools: ''
pokegym.policies.llm.Request.max_tokens: ''
pokegym.policies.llm.Request.letters: ''
pokegym.policies.llm.Request.seed: ''
pokegym.policies.llm.Request.stable: ''
pokegym.policies.llm.Answer: text= *calls= *reasoning= *tokens= *probabilities= *fault= *usage= *model=
  *raw=
pokegym.policies.llm.Answer.text: ''
pokegym.policies.llm.Answer.calls: ''
pokegym.policies.llm.Answer.reasoning: ''
pokegym.policies.llm.Answer.tokens: ''
pokegym.policies.llm.Answer.fault: ''
pokegym.policies.llm.Answer.usage: ''
pokegym.policies.llm.Answer.model: ''
pokegym.policies.llm.Answer.raw: ''
pokegym.policies.llm.Usage: input_tokens= output_tokens= *cache_read_tokens= *cache_write_tokens= *cost_usd=
pokegym.policies.llm.Usage.input_tokens: ''
pokegym.policies.llm.Usage.output_tokens: ''
pokegym.policies.llm.Usage.cache_read_tokens: ''
pokegym.policies.llm.Usage.cache_write_tokens: ''
pokegym.policies.llm.Usage.cost_usd: ''
pokegym.runs.find_policy: name **...
pokegym.runs.seat: policy env_id **...
pokegym.runs.Runner: folder policy *seed= *rules=
pokegym.runs.Runner.step: ''
pokegym.runs.Runner.play: should_stop=
pokegym.runs.Runner.apply: action
pokegym.runs.Runner.press: '*...'
pokegym.runs.Runner.instruct: text
pokegym.runs.Runner.checkpoint: name=
pokegym.runs.Runner.rewind: step *reason= *note=
pokegym.runs.Runner.load: snapshot
pokegym.runs.Runner.finish: end_reason= error=
pokegym.runs.Runner.watch: watcher
pokegym.runs.Runner.close: ''
pokegym.runs.Runner.steps: ''
pokegym.runs.Runner.observation: ''
pokegym.runs.Runner.info: ''
pokegym.runs.Runner.result: ''
pokegym.runs.Storage: '*frames= *checkpoint_seconds= *checkpoint_megabytes='
pokegym.runs.Supervision: '*rollbacks= *stall_steps='
pokegym.runs.Rules: '*max_turns= *budget= *supervisor= *storage='
pokegym.runs.Rules.max_turns: ''
pokegym.runs.Rules.budget: ''
pokegym.runs.Rules.supervisor: ''
pokegym.runs.Rules.storage: ''
pokegym.runs.EpisodeResult: ''
pokegym.runs.EpisodeResult.seed: ''
pokegym.runs.EpisodeResult.success: ''
pokegym.runs.EpisodeResult.milestones: ''
pokegym.runs.EpisodeResult.score: ''
pokegym.runs.EpisodeResult.steps: ''
pokegym.runs.EpisodeResult.frames: ''
pokegym.runs.EpisodeResult.end_reason: ''
pokegym.runs.EpisodeResult.seconds: ''
pokegym.runs.EpisodeResult.turns: ''
pokegym.runs.EpisodeResult.cost_usd: ''
pokegym.runs.EpisodeResult.restores: ''
pokegym.runs.EpisodeResult.aids: ''
pokegym.runs.EpisodeResult.error: ''
pokegym.runs.branch: run step folder *profile=
pokegym.runs.transitions: run *rom= *view= **...
pokegym.runs.verify_run: run *rom=
pokegym.runs.Run: folder
pokegym.runs.Run.folder: ''
pokegym.runs.Run.manifest: ''
pokegym.runs.Run.steps: ''
pokegym.runs.Run.result: ''
pokegym.runs.Run.checkpoints: ''
pokegym.runs.Run.turns: ''
pokegym.runs.Checkpoint: ''
pokegym.runs.Checkpoint.step: ''
pokegym.runs.Checkpoint.reason: ''
pokegym.runs.Checkpoint.name: ''
pokegym.runs.Checkpoint.path: ''
pokegym.runs.Verdict: ''
pokegym.runs.Verdict.ok: ''
pokegym.runs.Verdict.message: ''
pokegym.runs.Verdict.steps: ''
pokegym.runs.Verdict.differs_at: ''
pokegym.runs.Verdict.start: ''
pokegym.runs.Verdict.users_goal: ''
pokegym.runs.Transition: ''
pokegym.runs.Transition.observation: ''
pokegym.runs.Transition.action: ''
pokegym.runs.Transition.reward: ''
pokegym.runs.Transition.terminated: ''
pokegym.runs.Transition.truncated: ''
pokegym.runs.Transition.first: ''
pokegym.runs.Transition.undone: ''
pokegym.runs.Transition.seed: ''
pokegym.runs.Transition.step: ''
pokegym.runs.Transition.hold: ''
pokegym.runs.Transition.frames: ''
pokegym.runs.Transition.presses: ''
pokegym.runs.Transition.mask: ''
pokegym.runs.Transition.rewards: ''
pokegym.runs.Transition.next_observation: ''
pokegym.runs.Transition.next_mask: ''
pokegym.runs.evaluate_policy: policy seeds folder *rules=
pokegym.runs.write_board: logdir report *step= *run= *rom= *hyperparameters=
pokegym.runs.Report: ''
pokegym.runs.Report.read: path
pokegym.runs.Report.to_json: ''
pokegym.runs.Report.success_rate: ''
pokegym.runs.Report.mean_milestones: ''
pokegym.runs.Report.mean_game_milestones: ''
pokegym.runs.Report.episodes: ''
pokegym.runs.Report.failed: ''
pokegym.runs.Report.warnings: ''
pokegym.runs.Report.track: ''
pokegym.runs.Report.policy: ''
pokegym.runs.Report.aids: ''
pokegym.train.train: config out= *resume= *callbacks=
pokegym.train.train_grid: config out= *resume= *callbacks=
pokegym.train.Callback: ''
pokegym.train.Callback.on_rollout: steps metrics
pokegym.train.Callback.on_validation: steps metrics
pokegym.train.TrainedPolicy: ''
pokegym.train.TrainedPolicy.load: folder *greedy= *temperature=
pokegym.train.TrainedPolicy.predict: observation state= episode_start= deterministic= action_masks=
pokegym.train.TrainedPolicy.make_env: '**...'
pokegym.train.TrainedPolicy.network: ''
pokegym.train.TrainedPolicy.folder: ''
pokegym.server.serve: env_id= *game= *rom= *seed= *env_args= *playthroughs= *runs= *agents= *frames= *pace=
  *host= *port= *token= *allowed_hosts=
pokegym.server.ServerError: ''
pokegym.server.Client: url= *token= *timeout=
pokegym.server.Client.state: ''
pokegym.server.Client.status: ''
pokegym.server.Client.observation: ''
pokegym.server.Client.screenshot: '*grid='
pokegym.server.Client.press: '*...'
pokegym.server.Client.actions: actions
pokegym.server.Client.tools: ''
pokegym.server.Client.call: name arguments= *reasoning=
pokegym.server.Client.save: name
pokegym.server.Client.load: name
pokegym.server.Client.reset: '*seed= *agent= *name='
pokegym.server.Client.emit: kind text
pokegym.server.Client.turn: summary= **...
pokegym.server.Client.start: ''
pokegym.server.Client.stop: ''
pokegym.server.Client.should_stop: ''
pokegym.server.Client.request: method path body=
pokegym: '*--version='
pokegym doctor: '*--json='
pokegym compile: ARGUMENT=
pokegym demo: '*--out='
pokegym probe: ARGUMENT *--press= *--live= *--seed= *--screenshot= *--grid= *--env-arg= *--json= *--policy=
  *--policy-arg= *--head= *--show= *--base-url=
pokegym train: ARGUMENT= *--steps= *--num-envs= *--seed= *--backend= *--ray= *--env-arg= *--set= *--out=
  *--resume=
pokegym finetune: ARGUMENT= *--set= *--out= *--resume=
pokegym eval: ARGUMENT= *--policy= *--policy-arg= *--episodes= *--seed= *--max-steps= *--max-turns= *--budget=
  *--env-arg= *--rollbacks= *--frames= *--workers= *--ray= *--tensorboard= *--no-tensorboard= *--out=
  *--dry-run= *--json= *--head= *--show= *--base-url= *--system= *--template= *--effort= *--temperature=
  *--max-tokens= *--price= *--escalate=
pokegym compare: ARGUMENT *--format= *--plot= *--curves= *--metric= *--by= *--source= *--aggregate= *--rename=
  *--drop= *--json=
pokegym map: ARGUMENT *--out= *-o= *--whole= *--width= *--rom=
pokegym play: ARGUMENT= *--policy= *--policy-arg= *--seed= *--stepwise= *--sound= *--pace= *--max-steps=
  *--budget= *--env-arg= *--out=
pokegym replay: ARGUMENT *--verify= *--branch= *--at= *--seed= *--pace= *--sound= *--rom= *--json=
pokegym export: ARGUMENT *--out= *-o= *--format= *--seed= *--from= *--to= *--every= *--overlay= *--grid=
  *--scale= *--fps= *--env-arg= *--rom= *--head= *--template= *--policy-arg=
pokegym serve: ARGUMENT= *--rom= *--port= *--game= *--seed= *--env-arg= *--agents= *--playthroughs= *--runs=
  *--frames= *--pace= *--host= *--token= *--allow-host=
pokegym mcp: ARGUMENT= *--game= *--rom= *--seed= *--env-arg= *--playthroughs= *--port= *--url= *--skill=
pokegym openenv: ARGUMENT *--head= *--template= *--policy-arg= *--env-arg= *--host= *--port= *--token=
  *--sessions=
pokegym trust: ARGUMENT
pokegym roms: ''
pokegym roms import: ARGUMENT
pokegym roms list: '*--json='
ids: '*PokemonRed-v0= *PokemonRed-LeaveHouse-v0= *PokemonRed-Starter-v0= *PokemonRed-RivalBattle-v0= *PokemonRed-RivalBattle-v1=
  *PokemonRed-Route1-v0= *PokemonRed-Route1-v1= *PokemonRed-Forest-v0= *PokemonRed-Brock-v0= *PokemonRed-MtMoon-v0=
  *PokemonRed-Misty-v0= *PokemonRed-Surge-v0= *PokemonRed-RockTunnel-v0= *PokemonRed-Erika-v0= *PokemonRed-RocketHideout-v0=
  *PokemonRed-Koga-v0= *PokemonRed-SilphCo-v0= *PokemonRed-Sabrina-v0= *PokemonRed-Blaine-v0= *PokemonRed-Giovanni-v0=
  *PokemonRed-VictoryRoad-v0= *PokemonRed-EliteFour-v0= *PokemonRed-Champion-v0= *PokemonRed-Champion-v1=
  *PokemonBlue-v0= *PokemonBlue-LeaveHouse-v0= *PokemonBlue-Starter-v0= *PokemonBlue-RivalBattle-v0= *PokemonBlue-RivalBattle-v1=
  *PokemonBlue-Route1-v0= *PokemonBlue-Route1-v1= *PokemonBlue-Forest-v0= *PokemonBlue-Brock-v0= *PokemonBlue-MtMoon-v0=
  *PokemonBlue-Misty-v0= *PokemonBlue-Surge-v0= *PokemonBlue-RockTunnel-v0= *PokemonBlue-Erika-v0= *PokemonBlue-RocketHideout-v0=
  *PokemonBlue-Koga-v0= *PokemonBlue-SilphCo-v0= *PokemonBlue-Sabrina-v0= *PokemonBlue-Blaine-v0= *PokemonBlue-Giovanni-v0=
  *PokemonBlue-VictoryRoad-v0= *PokemonBlue-EliteFour-v0= *PokemonBlue-Champion-v0= *PokemonBlue-Champion-v1=
  *PokemonFireRed-v0= *PokemonFireRed-LeaveHouse-v0= *PokemonFireRed-Starter-v0= *PokemonFireRed-RivalBattle-v0=
  *PokemonFireRed-RivalBattle-v1= *PokemonFireRed-Route1-v0= *PokemonFireRed-Route1-v1= *PokemonFireRed-Forest-v0=
  *PokemonFireRed-Brock-v0= *PokemonFireRed-MtMoon-v0= *PokemonFireRed-Misty-v0= *PokemonFireRed-Surge-v0=
  *PokemonFireRed-RockTunnel-v0= *PokemonFireRed-Erika-v0= *PokemonFireRed-RocketHideout-v0= *PokemonFireRed-Koga-v0=
  *PokemonFireRed-SilphCo-v0= *PokemonFireRed-Sabrina-v0= *PokemonFireRed-Blaine-v0= *PokemonFireRed-Giovanni-v0=
  *PokemonFireRed-VictoryRoad-v0= *PokemonFireRed-EliteFour-v0= *PokemonFireRed-Champion-v0= *PokemonFireRed-Champion-v1=
  *PokemonLeafGreen-v0= *PokemonLeafGreen-LeaveHouse-v0= *PokemonLeafGreen-Starter-v0= *PokemonLeafGreen-RivalBattle-v0=
  *PokemonLeafGreen-RivalBattle-v1= *PokemonLeafGreen-Route1-v0= *PokemonLeafGreen-Route1-v1= *PokemonLeafGreen-Forest-v0=
  *PokemonLeafGreen-Brock-v0= *PokemonLeafGreen-MtMoon-v0= *PokemonLeafGreen-Misty-v0= *PokemonLeafGreen-Surge-v0=
  *PokemonLeafGreen-RockTunnel-v0= *PokemonLeafGreen-Erika-v0= *PokemonLeafGreen-RocketHideout-v0= *PokemonLeafGreen-Koga-v0=
  *PokemonLeafGreen-SilphCo-v0= *PokemonLeafGreen-Sabrina-v0= *PokemonLeafGreen-Blaine-v0= *PokemonLeafGreen-Giovanni-v0=
  *PokemonLeafGreen-VictoryRoad-v0= *PokemonLeafGreen-EliteFour-v0= *PokemonLeafGreen-Champion-v0= *PokemonLeafGreen-Champion-v1=
  *PokegymPractice-v0= *PokegymPracticeGBA-v0='
keywords: '*view= *rom= *start= *starter= *varied_start= *goal= *obs_type= *rewards= *tile_maps= *observations=
  *spaces= *start_menu= *max_steps= *stall_steps= *ends_on_blackout= *wait_for_input= *fidelity= *core=
  *render_mode='
the vector env's keywords: '*num_envs= *other_envs= *workers= *backend= *autoreset_mode= *env_wrappers=
  *share_cores= *timeout= *restarts='
every head's keywords: '*show= *grid= *scale= *fallback_after= *hints= *context= *history= *prompt_tokens=
  *system= *template='
a training's config: '*actions= *wrappers= *frame_stack= *frame_stack.size= *frame_stack.parts= *format=
  *env= *other_envs= *task= *env_args= *name= *backend= *algorithm= *steps= *minutes= *num_envs= *seed=
  *width= *bins= *hash_size= *scale_inputs= *training_wrappers= *features_extractor= *network= *policy_kwargs=
  *policy_kwargs.net_arch= *policy_kwargs.net_arch.pi= *policy_kwargs.net_arch.vf= *policy_kwargs.activation_fn=
  *policy_kwargs.ortho_init= *policy_kwargs.share_features_extractor= *policy_kwargs.lstm_hidden_size=
  *policy_kwargs.n_lstm_layers= *policy_kwargs.shared_lstm= *policy_kwargs.enable_critic_lstm= *optimizer=
  *normalize_rewards= *device= *ppo= *ppo.learning_rate= *ppo.n_steps= *ppo.batch_size= *ppo.n_epochs=
  *ppo.gamma= *ppo.gae_lambda= *ppo.clip_range= *ppo.ent_coef= *ppo.vf_coef= *ppo.clip_range_vf= *ppo.normalize_advantage=
  *ppo.max_grad_norm= *ppo.target_kl= *overlap= *rllib= *validation= *validation.every= *validation.episodes=
  *validation.stop_at= *curriculum= *curriculum.starts= *curriculum.own_start= *curriculum.prioritize_failures=
  *imitation= *imitation.clone= *imitation.guide_steps= *imitation.epochs= *imitation.dagger_steps= *imitation.replays=
  *imitation.noise= *imitation.learning_rate= *imitation.batch_size= *imitation.anchor= *imitation.starter=
  *imitation.patience= *imitation.prioritize= *imitation.packed= *imitation.dataset_gib= *exploration=
  *exploration.steps= *exploration.backward_steps= *exploration.own_start= *exploration.episode_steps=
  *exploration.route_reward= *exploration.detours= *ray= *ray.address= *ray.env_runners= *test_episodes=
  *blind_replay= *wandb= *grid='
an evaluation's config: '*env= *env_args= *policies= *policies.policy= *policies.policy_args= *policies.name=
  *policies.env_args= *episodes= *seed= *split= *max_steps= *max_turns= *budget= *supervisor= *supervisor.rollbacks=
  *supervisor.stall_steps= *storage= *storage.frames= *storage.checkpoint_seconds= *storage.checkpoint_megabytes='
a model's arguments: '*head= *show= *grid= *scale= *skills= *navigation= *pick= *forecast= *hints= *probabilities_from=
  *fallback_after= *system= *template= *effort= *temperature= *max_tokens= *extra_body= *context= *history=
  *summaries= *prompt_tokens= *pictures= *escalate= *escalate_price= *escalate_turns= *base_url= *price=
  *timeout= *retries= *requests_per_minute= *tokens_per_minute= *stand_in= *device= *dtype= *quantize=
  *processor='
a policy in agents.yaml: '*policy= *policy_args= *name= *env_args= *description= *budget= *max_turns=
  *supervisor= *supervisor.rollbacks= *supervisor.stall_steps='
a command in agents.yaml: '*name= *description= *preset= *command= *arguments= *resume= *conversation=
  *timeout= *max_turns= *once='
