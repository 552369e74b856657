# Model-labelled training catalogue.
skills:
  "pve": "Create and manage Proxmox VMs and LXC containers."
  "tank": "ZFS pools, scrubs and disk replacement. Not for off-site backups (see restic)."
  "restic": "Encrypted off-site backups and restores."
  "front-door": "Reverse proxy and TLS certificates with Caddy."
  "wg": "WireGuard and Tailscale remote access."
  "hass": "Write Home Assistant automations."
  "pihole": "Pi-hole ad blocking and local DNS."
cases:
  - {query: "spin up a Debian guest", relevant: ["pve"], group: "terse"}
  - {query: "Proxmox GPU passthrough", relevant: ["pve"], group: "terse"}
  - {query: "Clone my Ubuntu template on node two and give it four cores and 8 GB.", relevant: ["pve"], group: "plain"}
  - {query: "The LXC won't start after last night's Proxmox upgrade.", relevant: ["pve"], group: "plain"}
  - {query: "raidz2 or mirrors?", relevant: ["tank"], group: "terse"}
  - {query: "ZFS pool is degraded", relevant: ["tank"], group: "terse"}
  - {query: "One of the six drives in my TrueNAS box is clicking and showing checksum errors. Walk me through swapping it.", relevant: ["tank"], group: "plain"}
  - {query: "Schedule a monthly scrub and tell me whether the last one repaired anything.", relevant: ["tank"], group: "plain"}
  - {query: "Back up my ZFS datasets off-site every night.", relevant: ["restic"], forbidden: ["tank"], group: "excluded"}
  - {query: "nightly copy to Backblaze", relevant: ["restic"], group: "terse"}
  - {query: "restore yesterday's backup", relevant: ["restic"], group: "terse"}
  - {query: "If the house burned down I'd lose every family photo. I want them somewhere else automatically.", relevant: ["restic"], group: "plain"}
  - {query: "Keep seven daily and twelve monthly backups and prune the rest.", relevant: ["restic"], group: "plain"}
  - {query: "502 on my subdomain", relevant: ["front-door"], group: "terse"}
  - {query: "wildcard certificate in Caddy", relevant: ["front-door"], group: "terse"}
  - {query: "I'm tired of remembering port numbers and clicking past browser warnings. Give each service a proper https name.", relevant: ["front-door"], group: "plain"}
  - {query: "Add Immich to the reverse proxy. It listens on 2283.", relevant: ["front-door"], group: "plain"}
  - {query: "VPN handshake never completes", relevant: ["wg"], group: "terse"}
  - {query: "add my phone to WireGuard", relevant: ["wg"], group: "terse"}
  - {query: "I'm travelling next week and want to reach my machines from the hotel. My ISP uses CGNAT.", relevant: ["wg"], group: "plain"}
  - {query: "Make the Pi a Tailscale subnet router for the rest of the LAN.", relevant: ["wg"], group: "plain"}
  - {query: "porch light on at sunset", relevant: ["hass"], group: "terse"}
  - {query: "Home Assistant automation fires twice", relevant: ["hass"], group: "terse"}
  - {query: "When everybody has left, turn the thermostat down and lock the back door.", relevant: ["hass"], group: "plain"}
  - {query: "Write an automation that tells me when the washing machine's power drops below 5 watts.", relevant: ["hass"], group: "plain"}
  - {query: "stop the telly phoning home", relevant: ["pihole"], group: "terse"}
  - {query: "whitelist a domain in Pi-hole", relevant: ["pihole"], group: "terse"}
  - {query: "My partner can't open sponsored search results on our wifi, but they work on mobile data. It'll be one of the gravity lists.", relevant: ["pihole"], group: "plain"}
  - {query: "Add a local DNS record so printer.lan resolves to the right address.", relevant: ["pihole"], group: "plain"}
  - {query: "Make a new VM for Nextcloud, and check that last night's B2 backup finished.", relevant: ["pve", "restic"], group: "several"}
  - {query: "Put Grafana behind https, and add another ad blocklist.", relevant: ["front-door", "pihole"], group: "several"}
  - {query: "Start resilvering onto the new drive. Also make the hall lamp follow the motion sensor.", relevant: ["tank", "hass"], group: "several"}
  - {query: "My sister needs a VPN config, and the Windows guest needs more RAM.", relevant: ["wg", "pve"], group: "several"}
  - {query: "Get my tax folder back from last week's off-site copy and have the blinds open at seven.", relevant: ["restic", "hass"], group: "several"}
  - {query: "which UPS should I buy", relevant: [], group: "none"}
  - {query: "Plex subtitles are out of sync", relevant: [], group: "none"}
  - {query: "My 3D prints keep lifting off the bed at the corners.", relevant: [], group: "none"}
  - {query: "How do I terminate Cat6 into a patch panel?", relevant: [], group: "none"}
  - {query: "install Minecraft mods for the kids", relevant: [], group: "none"}
  - {query: "Work out what a 180 watt rack costs me in electricity per year.", relevant: [], group: "none"}
  - {query: "flash OpenWrt on this router", relevant: [], group: "none"}
  - {query: "Write an eBay listing for my old Dell server.", relevant: [], group: "none"}
  - {query: "do the bedroom too", relevant: ["hass"], history: ["Dim the lounge lights at 10 pm every night"], group: "followup"}
  - {query: "how long will that take?", relevant: ["tank"], history: ["Add a peer to WireGuard", "Now replace the faulted disk in my pool"], group: "followup"}
  - {query: "another for 8096", relevant: ["front-door"], history: ["Proxy notes.home.example to port 3000", "Force https on it"], group: "followup"}
  - {query: "When did the off-site job last succeed?", relevant: ["restic"], forbidden: ["pihole"], history: ["Block TikTok in Pi-hole"], group: "switch"}
  - {query: "Recommend a quiet mechanical keyboard", relevant: [], forbidden: ["pve"], history: ["Create an Alpine LXC", "Give it a static address"], group: "switch"}
  - {query: "sweet, done for tonight", relevant: [], history: ["Set up Tailscale on the NAS"], group: "idle"}
conversations:
  - - {"zpool status says DEGRADED, help": tank}
    - {"sdc FAULTED too many errors": tank}
    - {"raidz2, six 8TB drives, I have a spare": tank}
    - {"is 19 hours normal for that?": tank}
    - {"That scared me. I want the photos copied somewhere outside the house every night": restic}
    - {"Backblaze, about 600 GB": restic}
    - {"thanks, I'll sleep better": null}
  - - {"Spin up a container for Jellyfin": pve}
    - {"Debian, 4 cores, 4 GB": pve}
    - {"can it see the iGPU?": pve}
    - {"It's running. Now I want it on https with a proper cert": front-door}
    - {"media.example.com, port 8096": front-door}
    - {"dial tcp 192.168.1.40:8096: connect: connection refused": front-door}
    - {"What's a good sci-fi series to put on it?": null}
    - {"seen that one": null}
  - - {"Turn the hall light on when someone walks past at night": hass}
    - {"binary_sensor.hall_motion": hass}
    - {"20% after eleven, off after two minutes": hass}
    - {"The cat keeps setting it off. Can it check that a bedroom door opened first?": hass}
    - {"Good. Also the telly is showing ads again, can we block them?": pihole}
    - {"now iPlayer won't load": pihole}
    - {"all good, bye": null}
  - - {"I'd like to reach my home network from my phone when travelling": wg}
    - {"I think I'm behind CGNAT": wg}
    - {"connects, but I can't ping anything on the LAN": wg}
    - {"Works. Now make nas.home resolve to the storage box": pihole}
    - {"192.168.1.12": pihole}
    - {"My printer keeps jamming on double-sided, any ideas?": null}
    - {"it's a Brother laser": null}
  - - {"I deleted my tax folder, get it back from the offsite copy": restic}
    - {"last Sunday's": restic}
    - {"put it in /tmp/recovered, don't overwrite anything": restic}
    - {"Got it. The Windows VM is out of disk too, give it more": pve}
    - {"ID 104, add 50G": pve}
    - {"And schedule a monthly scrub of the pool": tank}
    - {"first Monday, 2am": tank}
