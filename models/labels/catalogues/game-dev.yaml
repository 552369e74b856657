# Model-labelled training catalogue.
skills:
  "shaders": "Write shaders and visual effects in HLSL or Shader Graph."
  "npc-brain": "Enemy AI: behaviour trees, state machines and pathfinding."
  "netcode": "Real-time multiplayer replication, prediction and lag compensation. Leave matchmaking and lobbies out of this one."
  "frame-budget": "Profile and fix frame rate drops in Unity."
  "quill": "Write branching dialogue and quests in Ink."
  "balance": "Tune game economy, loot tables and difficulty curves."
  "procgen": "Procedural dungeons and terrain."
  "fmod-audio": "Hook up sound effects and adaptive music with FMOD. Never use it to compose music."
  "savegame": "Save and load systems, with versioned save files."
  "steampipe": "Upload builds and manage depots and branches on Steam."
cases:
  - {query: "toon outline on characters", relevant: ["shaders"], group: "terse"}
  - {query: "water shader with foam", relevant: ["shaders"], group: "terse"}
  - {query: "When a ghost dies it should burn away from the edges with a glowing rim.", relevant: ["shaders"], group: "plain"}
  - {query: "My HLSL grass renders bright pink since we moved to URP.", relevant: ["shaders"], group: "plain"}
  - {query: "guards get stuck on corners", relevant: ["npc-brain"], group: "terse"}
  - {query: "behaviour tree for the boss", relevant: ["npc-brain"], group: "terse"}
  - {query: "The wolves should circle the player, attack one at a time and run off when hurt.", relevant: ["npc-brain"], group: "plain"}
  - {query: "Pathfinding sends enemies through lava when there's a bridge right next to it.", relevant: ["npc-brain"], group: "plain"}
  - {query: "players rubber-band at high ping", relevant: ["netcode"], group: "terse"}
  - {query: "add client-side prediction", relevant: ["netcode"], group: "terse"}
  - {query: "The host sees the door open, but for everyone else it stays shut.", relevant: ["netcode"], group: "plain"}
  - {query: "In multiplayer, shots that clearly hit don't register above 100 ms.", relevant: ["netcode"], group: "plain"}
  - {query: "Build skill-based matchmaking for our multiplayer lobbies.", relevant: [], forbidden: ["netcode"], group: "excluded"}
  - {query: "stutters every few seconds", relevant: ["frame-budget"], group: "terse"}
  - {query: "profile the forest scene", relevant: ["frame-budget"], group: "terse"}
  - {query: "We get 22 fps on the Deck in the market square, with about 4,000 draw calls.", relevant: ["frame-budget"], group: "plain"}
  - {query: "The Unity profiler shows a GC spike whenever bullets spawn.", relevant: ["frame-budget"], group: "plain"}
  - {query: "lines for a grumpy blacksmith", relevant: ["quill"], group: "terse"}
  - {query: "Ink knot for the ferry quest", relevant: ["quill"], group: "terse"}
  - {query: "The player can lie to the queen or confess, and she should remember it in act three. Script that conversation.", relevant: ["quill"], group: "plain"}
  - {query: "Write a side quest with three endings about a missing lighthouse keeper.", relevant: ["quill"], group: "plain"}
  - {query: "shotgun is OP", relevant: ["balance"], group: "terse"}
  - {query: "rework the loot tables", relevant: ["balance"], group: "terse"}
  - {query: "By hour three everyone has more gold than they can spend and nothing feels worth buying.", relevant: ["balance"], group: "plain"}
  - {query: "Smooth the difficulty curve. Half our testers quit at level six.", relevant: ["balance"], group: "plain"}
  - {query: "random caves from a seed", relevant: ["procgen"], group: "terse"}
  - {query: "procedural island terrain", relevant: ["procgen"], group: "terse"}
  - {query: "Each run should have a fresh layout of rooms and corridors, with the key always reachable before the lock.", relevant: ["procgen"], group: "plain"}
  - {query: "The dungeon generator sometimes leaves rooms disconnected.", relevant: ["procgen"], group: "plain"}
  - {query: "footsteps should change on gravel", relevant: ["fmod-audio"], group: "terse"}
  - {query: "FMOD bank won't load", relevant: ["fmod-audio"], group: "terse"}
  - {query: "Fade the drums in when combat starts and muffle everything underwater.", relevant: ["fmod-audio"], group: "plain"}
  - {query: "Wire these sound effects to the inventory with a little random pitch.", relevant: ["fmod-audio"], group: "plain"}
  - {query: "Compose a waltz melody as music for our title screen.", relevant: [], forbidden: ["fmod-audio"], group: "excluded"}
  - {query: "progress lost after quitting", relevant: ["savegame"], group: "terse"}
  - {query: "add three save slots", relevant: ["savegame"], group: "terse"}
  - {query: "If you die you should come back at the last campfire with your inventory, even after restarting the PC.", relevant: ["savegame"], group: "plain"}
  - {query: "Old save files stop loading now that we've added pets.", relevant: ["savegame"], group: "plain"}
  - {query: "get the demo to Valve", relevant: ["steampipe"], group: "terse"}
  - {query: "new Steam beta branch", relevant: ["steampipe"], group: "terse"}
  - {query: "Run steamcmd with the VDF for 0.9 and set it live for playtesters only.", relevant: ["steampipe"], group: "plain"}
  - {query: "Linux owners are downloading the Windows files. I think the depots are mixed up.", relevant: ["steampipe"], group: "plain"}
  - {query: "Add a heat shimmer over the lava, and find out why the village runs at 25 fps.", relevant: ["shaders", "frame-budget"], group: "several"}
  - {query: "Write the innkeeper's conversation, and make legendary drops less common.", relevant: ["quill", "balance"], group: "several"}
  - {query: "Generate maze levels, and give the skeletons patrol and chase logic.", relevant: ["procgen", "npc-brain"], group: "several"}
  - {query: "Add autosave, then push the new build to Steam.", relevant: ["savegame", "steampipe"], group: "several"}
  - {query: "Co-op positions drift out of sync. Also the cave needs reverb.", relevant: ["netcode", "fmod-audio"], group: "several"}
  - {query: "rig this character in Blender", relevant: [], group: "none"}
  - {query: "write a Kickstarter pitch", relevant: [], group: "none"}
  - {query: "How do we get a PEGI rating?", relevant: [], group: "none"}
  - {query: "Let players rebind their gamepad buttons.", relevant: [], group: "none"}
  - {query: "draw a 32px tileset", relevant: [], group: "none"}
  - {query: "Our publisher wants 40% of net revenue. Is that normal?", relevant: [], group: "none"}
  - {query: "cut a launch trailer", relevant: [], group: "none"}
  - {query: "Set up Perforce for the art team.", relevant: [], group: "none"}
  - {query: "now the crossbow", relevant: ["balance"], history: ["Nerf the fire staff so its DPS matches other tier two weapons"], group: "followup"}
  - {query: "make her ruder", relevant: ["quill"], history: ["Fix the fps drop in the swamp", "Write dialogue for the witch who lives there"], group: "followup"}
  - {query: "fewer dead ends", relevant: ["procgen"], history: ["Generate a dungeon with BSP", "Bigger rooms"], group: "followup"}
  - {query: "Loading slot two gives a corrupt file error", relevant: ["savegame"], forbidden: ["shaders"], history: ["Make a hologram shader"], group: "switch"}
  - {query: "Find me a hotel near GDC", relevant: [], forbidden: ["netcode"], history: ["Sync projectile positions between clients", "Interpolate them"], group: "switch"}
  - {query: "awesome, ty", relevant: [], history: ["Upload the patch to the Steam beta branch"], group: "idle"}
conversations:
  - - {"Guards should investigate noises and then go back to their patrol": npc-brain}
    - {"search for about eight seconds": npc-brain}
    - {"They all bunch up in the doorway now": npc-brain}
    - {"That's sorted, but with 40 of them on screen I get 22 fps": frame-budget}
    - {"GC.Alloc 1.4 MB per frame": frame-budget}
    - {"in a build, on the Steam Deck": frame-budget}
    - {"awesome, calling it a night": null}
  - - {"I want enemies to burn away with a glowing edge when they die": shaders}
    - {"URP": shaders}
    - {"undeclared identifier '_NoiseTex' at line 48": shaders}
    - {"more orange, and from the feet up": shaders}
    - {"Looks great. Trigger the sizzle sound at the same moment": fmod-audio}
    - {"event:/Enemies/Dissolve": fmod-audio}
    - {"Could you compose a boss theme for me too?": null}
    - {"dark, choir, 140 bpm": null}
  - - {"Write the scene where the ferryman refuses to take you across": quill}
    - {"you can bribe him, threaten him or show the amulet": quill}
    - {"He's too chatty. He should also remember if you lied earlier.": quill}
    - {"Those choices need to survive quitting and reloading": savegame}
    - {"JSON, three slots": savegame}
    - {"will files from 0.8 still open?": savegame}
    - {"Good, push this build to the beta branch": steampipe}
    - {"Windows and Linux": steampipe}
  - - {"Generate cave levels that are always fully connected": procgen}
    - {"120 by 80 tiles": procgen}
    - {"seed 4417 puts the exit right beside the start": procgen}
    - {"Layouts are good. Players are swimming in gold by floor 3 though": balance}
    - {"around 900, and the best sword is 600": balance}
    - {"go with the second option": balance}
    - {"this is getting fun": null}
  - - {"Other players rubber-band whenever ping is over 100": netcode}
    - {"server authoritative, 30 tick": netcode}
    - {"Smoother now. But shots that clearly hit don't register.": netcode}
    - {"how far back should it rewind?": netcode}
    - {"Next I need skill-based matchmaking": null}
    - {"2v2, with parties": null}
    - {"Leave that for now and get the playtest upload onto Steam": steampipe}
