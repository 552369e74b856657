# Model-labelled training catalogue.
skills:
  "incident": "Coordinate the response to a live service outage or degradation."
  "postmortem": "Write a blameless review after an incident, with causes and follow-up actions."
  "deploy": "Release new versions to staging and production, and roll them back when needed."
  "monitoring": "Set up metrics, dashboards and alerts, and reduce alert noise."
  "backups": "Plan, verify and restore backups, and prepare for disaster recovery."
  "access": "Grant, review and revoke staff accounts and permissions across company systems."
  "networking": "Configure and troubleshoot DNS, TLS certificates, load balancers, firewalls and VPNs."
  "cloud-costs": "Analyse and reduce cloud spending, and set budgets and cost allocation."
  "servers": "Maintain Linux hosts: patching, disk space, services and scheduled tasks."
  "containers": "Build container images and run workloads on Docker and Kubernetes."
bodies:
  "incident": |
    Restore service first and investigate later.

    1. Confirm the impact: who is affected, since when and how badly.
    2. Declare a severity. Anything that stops most customers is SEV1.
    3. Name a commander, a person to work on the fault and a person to communicate.
    4. Open one channel and keep a timestamped log there.
    5. Check recent changes and the health of providers.
    6. Choose the quickest safe mitigation: revert, fail over, shed load or switch off a feature.

    Post to the status page within fifteen minutes and every half hour afterwards, even without news. State what customers see and avoid guessing at causes.

    Make one change at a time and announce it. Page more help early. Close only after thirty stable minutes, preserve the evidence, and book the follow-up review before people leave.
  "postmortem": |
    Begin within three working days, while memories are fresh.

    ## Contents
    - A summary that somebody outside engineering can follow.
    - Impact in minutes, customers and money.
    - A timeline in UTC, built from chat, pages and change records.
    - The trigger and the conditions that allowed it to do harm.
    - What helped, what hindered and where we were lucky.
    - Actions, each with an owner, a ticket and a date.

    Refer to roles rather than individuals. Human error is the start of the inquiry: ask why the step seemed reasonable and why nothing caught it. Keep asking why until you reach something the team can change.

    Prefer a few actions that prevent recurrence or shorten detection over a long wish list. Let the responders correct the draft, publish it, and check progress after a month.
  "deploy": |
    Promote the same artifact through every environment; never rebuild for production.

    ## Before
    Confirm that checks passed, the version ran on staging and no freeze is in force. Note the version currently live. Make sure schema changes work with both the old and the new code.

    ## During
    Announce the start. Send five per cent of traffic to the new version, watch errors and latency for ten minutes, then widen in stages. Drain connections before stopping old instances. For blue-green setups, keep the idle side warm until the following day.

    ## After
    Run the smoke checks and record the version, time and operator.

    If the numbers worsen, return to the previous artifact immediately instead of patching forward. Urgent fixes follow the same path with shorter waits. Avoid starting when nobody will be around to watch.
  "monitoring": |
    Measure what users feel: traffic, errors, latency and saturation.

    ## Dashboards
    Give each service one overview with those four signals at the top. Show percentiles rather than averages, label units and mark releases on the graphs. Avoid labels with unbounded values, such as user identifiers.

    ## Alerts
    Page only when a person must act now; send everything else to a ticket. Base pages on how quickly the error budget is being spent. Require a condition to hold for several minutes, group related alerts and link each one to instructions.

    Add an outside probe for public endpoints and a heartbeat for scheduled jobs, so that silence is noticed too.

    Review the noisiest rules monthly, and retune or delete those that nobody acted on. Fire each new rule once on purpose to confirm that it reaches the right person.
  "backups": |
    For each system, agree how much data may be lost and how long recovery may take.

    Keep three copies on two kinds of storage, with one in another location and one that cannot be altered. Encrypt them and hold the keys separately. Replication is not a backup, because deletions replicate too.

    ## Retention
    Keep dailies for a month, weeklies for a quarter and monthlies for a year. Archive transaction logs where point-in-time recovery is required.

    ## Restoring
    1. Identify the last good moment.
    2. Restore to a separate location, never over the only copy.
    3. Verify counts and checksums, and have the owner look at the result.
    4. Move back only what is needed.

    Rehearse a full recovery every quarter and record how long it took. Treat an unusually small archive as a failed one.
  "access": |
    Every request needs a reason and the approval of the system's owner.

    ## Joiners and movers
    Create the account in the identity provider and assign groups by role, not by copying a colleague. Require a second factor. When somebody changes team, remove their old groups the same day.

    ## Leavers
    Disable sign-in, end sessions, revoke tokens and SSH keys, transfer owned files, and change any shared passwords they knew.

    ## Elevated rights
    Give the least privilege that does the job, with an expiry. Contractors always have an end date.

    ## Lockouts
    Verify identity through a second channel before resetting a password or an authenticator.

    Each quarter, export the members of sensitive groups, ask the owners to confirm them and remove dormant accounts. Keep the ticket as evidence for auditors, showing who approved what and when.
  "networking": |
    Work upward one layer at a time and note where the failure begins.

    1. **Name:** compare the authoritative answer with the resolver's, using `dig`.
    2. **Route:** check routing tables, peering, NAT and overlapping address ranges.
    3. **Port:** a timeout suggests filtering; a refusal suggests that nothing is listening.
    4. **TLS:** inspect the expiry, the host names and the intermediate chain.
    5. **Proxy:** check backend health, forwarded headers and idle timeouts.

    Lower a record's TTL a day before moving it. Renew certificates automatically and reload the service afterwards. Open firewall rules to the narrowest source range and comment on each.

    If small packets pass through a tunnel while large ones hang, suspect the MTU. Save the current configuration before editing, keep a second session open, and verify the result from both inside and outside our network.
  "cloud-costs": |
    Start from the billing export, grouped by service, account and day. Explain the five largest lines and any sudden step.

    ## Order of work
    1. Remove waste: unattached disks, idle addresses and forgotten environments.
    2. Switch off non-production machines outside working hours.
    3. Resize using at least two weeks of utilisation figures.
    4. Move cold objects to cheaper storage classes.
    5. Examine data transfer between zones and through gateways.
    6. Buy commitments only for the steady load that remains.

    Use spot capacity for work that can be interrupted. Require team and environment tags so that each group sees its share, and set a budget warning at eighty per cent.

    For every proposal, give the monthly saving, the effort and the risk. Confirm with the owner before deleting anything, and check the next invoice for the result.
  "servers": |
    Look before changing anything: uptime, load, free memory, disk usage and the system journal.

    ## Disks
    Check both blocks and inodes. Find large directories with `du`, and look for deleted files that are still held open. Set up log rotation rather than clearing files by hand.

    ## Services
    Run long-lived programs under systemd with their own user, a restart policy and memory limits. Check the kernel log when a process disappears.

    ## Scheduled tasks
    Use absolute paths, capture the output and prevent overlapping runs. Cron has a much smaller environment than a login shell.

    ## Patching
    Update one host first, then the rest in batches. Take each out of rotation before rebooting and confirm that everything came back.

    Keep clocks synchronised, and copy every manual change into configuration management so that it survives a rebuild.
  "containers": |
    ## Images
    Start from a small, pinned base. Use a multi-stage build, copy dependency manifests before the source so layers are reused, and keep a `.dockerignore`. Run as a non-root user and build for the target processor architecture.

    ## Workloads
    Set requests and limits, and separate readiness from liveness probes. Supply settings through config maps and secrets. Put lasting data on volumes. Keep differences between environments in Helm values.

    ## Troubleshooting
    Describe the pod and read its events first. Pending usually means insufficient capacity, a taint or an unbound claim. Pull errors point to the tag or registry credentials. For restart loops, read the previous container's output and its exit code.

    In Compose, reach other services by name rather than through localhost. Always confirm the current context and namespace before applying a change, and preview the difference.
cases:
  - {query: "prod is down", relevant: ["incident"], group: "terse"}
  - {query: "sev1, nobody can check out", relevant: ["incident"], group: "terse"}
  - {query: "everything's 500ing right now", relevant: ["incident"], group: "terse"}
  - {query: "spin up a war room", relevant: ["incident"], group: "terse"}
  - {query: "Support has had sixty calls in ten minutes and the app won't load for me either. What do we do?", relevant: ["incident"], group: "plain"}
  - {query: "I'm on call for the first time, the pager's going and half of Europe can't sign in.", relevant: ["incident"], group: "plain"}
  - {query: "We're forty minutes in, five people are trying different fixes and customers haven't been told anything.", relevant: ["incident"], group: "plain"}
  - {query: "RCA for Tuesday's outage", relevant: ["postmortem"], group: "terse"}
  - {query: "five whys on the queue meltdown", relevant: ["postmortem"], group: "terse"}
  - {query: "timeline and lessons from last night", relevant: ["postmortem"], group: "terse"}
  - {query: "write the COE doc", relevant: ["postmortem"], group: "terse"}
  - {query: "Everything's back up now, and leadership wants to know how it happened and why it won't again.", relevant: ["postmortem"], group: "plain"}
  - {query: "My draft about last week's downtime reads like it's all one engineer's fault. Help me make it fair.", relevant: ["postmortem"], group: "plain"}
  - {query: "Our biggest customer is asking for a formal explanation of the three hours we were offline in May.", relevant: ["postmortem"], group: "plain"}
  - {query: "ship 2.8 to prod", relevant: ["deploy"], group: "terse"}
  - {query: "go back to yesterday's build", relevant: ["deploy"], group: "terse"}
  - {query: "canary this at 5%", relevant: ["deploy"], group: "terse"}
  - {query: "blue-green cutover steps", relevant: ["deploy"], group: "terse"}
  - {query: "QA is happy with what's on staging. Get it out to customers.", relevant: ["deploy"], group: "plain"}
  - {query: "Every time we put out a new version, people get dropped for about a minute. I want that to be seamless.", relevant: ["deploy"], group: "plain"}
  - {query: "There's a one-line hotfix that has to go live tonight in spite of the freeze.", relevant: ["deploy"], group: "plain"}
  - {query: "pager fires all night for nothing", relevant: ["monitoring"], group: "terse"}
  - {query: "Grafana board for the API", relevant: ["monitoring"], group: "terse"}
  - {query: "PromQL for error ratio", relevant: ["monitoring"], group: "terse"}
  - {query: "define SLOs for checkout", relevant: ["monitoring"], group: "terse"}
  - {query: "The nightly sync stopped for a week and nobody noticed. I want to be told next time.", relevant: ["monitoring"], group: "plain"}
  - {query: "We get two hundred Datadog notifications a day and everyone has muted the channel.", relevant: ["monitoring"], group: "plain"}
  - {query: "I'd like one screen on the wall that shows at a glance whether things are healthy.", relevant: ["monitoring"], group: "plain"}
  - {query: "dropped a table, need it back", relevant: ["backups"], group: "terse"}
  - {query: "PITR to 14:05 yesterday", relevant: ["backups"], group: "terse"}
  - {query: "what's our RPO, realistically", relevant: ["backups"], group: "terse"}
  - {query: "how long to keep snapshots", relevant: ["backups"], group: "terse"}
  - {query: "If ransomware hit the file server tomorrow, could we get everything back?", relevant: ["backups"], group: "plain"}
  - {query: "We've dumped the database every night for years and never once tried loading one.", relevant: ["backups"], group: "plain"}
  - {query: "Somebody wiped the contracts folder last Thursday and we only just noticed.", relevant: ["backups"], group: "plain"}
  - {query: "new starter Monday, needs logins", relevant: ["access"], group: "terse"}
  - {query: "offboard the contractor", relevant: ["access"], group: "terse"}
  - {query: "lost phone, locked out of MFA", relevant: ["access"], group: "terse"}
  - {query: "who has admin in Okta", relevant: ["access"], group: "terse"}
  - {query: "An analyst wants to read the production warehouse for two weeks. Let her in, but no more than that.", relevant: ["access"], group: "plain"}
  - {query: "We found out someone who left in January can still get into GitHub.", relevant: ["access"], group: "plain"}
  - {query: "He's moved from support to finance and can still see all the old stuff but none of the new.", relevant: ["access"], group: "plain"}
  - {query: "NXDOMAIN on the new subdomain", relevant: ["networking"], group: "terse"}
  - {query: "cert expired on the intranet", relevant: ["networking"], group: "terse"}
  - {query: "open 5432 between the two VPCs", relevant: ["networking"], group: "terse"}
  - {query: "wireguard connects but nothing pings", relevant: ["networking"], group: "terse"}
  - {query: "We pointed the domain at the new host yesterday and some people still land on the old one.", relevant: ["networking"], group: "plain"}
  - {query: "Chrome is happy with our site but curl says it can't verify the issuer.", relevant: ["networking"], group: "plain"}
  - {query: "From the office I can reach the internal wiki, but from the branch it just times out.", relevant: ["networking"], group: "plain"}
  - {query: "AWS bill jumped 40%", relevant: ["cloud-costs"], group: "terse"}
  - {query: "reserved instances or savings plan", relevant: ["cloud-costs"], group: "terse"}
  - {query: "why is NAT gateway so pricey", relevant: ["cloud-costs"], group: "terse"}
  - {query: "showback by team", relevant: ["cloud-costs"], group: "terse"}
  - {query: "Finance wants a fifth off what we pay Azure by next quarter.", relevant: ["cloud-costs"], group: "plain"}
  - {query: "I'm fairly sure we're paying for machines and disks that nobody has touched in a year.", relevant: ["cloud-costs"], group: "plain"}
  - {query: "The GCP invoice is one big number and I can't tell which product is responsible for it.", relevant: ["cloud-costs"], group: "plain"}
  - {query: "/var is at 100%", relevant: ["servers"], group: "terse"}
  - {query: "cron job never runs", relevant: ["servers"], group: "terse"}
  - {query: "systemd unit won't start at boot", relevant: ["servers"], group: "terse"}
  - {query: "load average 40 on web3", relevant: ["servers"], group: "terse"}
  - {query: "It says no space left on device but df shows half the drive free.", relevant: ["servers"], group: "plain"}
  - {query: "We have twenty Ubuntu boxes that haven't had updates since spring and need a new kernel.", relevant: ["servers"], group: "plain"}
  - {query: "The clock on one of our VMs is four minutes out and keeps drifting.", relevant: ["servers"], group: "plain"}
  - {query: "pod in CrashLoopBackOff", relevant: ["containers"], group: "terse"}
  - {query: "Dockerfile produces a 3GB monster", relevant: ["containers"], group: "terse"}
  - {query: "ImagePullBackOff on the new tag", relevant: ["containers"], group: "terse"}
  - {query: "helm chart for the worker", relevant: ["containers"], group: "terse"}
  - {query: "With compose up, the app can't find Redis on localhost even though both are running.", relevant: ["containers"], group: "plain"}
  - {query: "I built it on my M2 Mac and the cluster says exec format error.", relevant: ["containers"], group: "plain"}
  - {query: "kubectl has shown my three replicas as Pending for an hour although the nodes look half empty.", relevant: ["containers"], group: "plain"}
  - {query: "tagline for an oat milk brand", relevant: [], group: "none"}
  - {query: "reconcile March petty cash", relevant: [], group: "none"}
  - {query: "mark these Macbeth essays", relevant: [], group: "none"}
  - {query: "logo ideas for a florist", relevant: [], group: "none"}
  - {query: "translate this menu into Portuguese", relevant: [], group: "none"}
  - {query: "knitting pattern for a raglan jumper", relevant: [], group: "none"}
  - {query: "CSS for a wavy underline", relevant: [], group: "none"}
  - {query: "I need a toast for a colleague who is retiring after thirty years.", relevant: [], group: "none"}
  - {query: "Work out the sample size for a trial comparing two wound dressings.", relevant: [], group: "none"}
  - {query: "Our cafe needs an autumn menu with food costs under thirty per cent.", relevant: [], group: "none"}
  - {query: "Check this commercial lease for anything nasty in the break clause.", relevant: [], group: "none"}
  - {query: "The second act of my screenplay drags and the villain has no motive.", relevant: [], group: "none"}
  - {query: "Estimate the bricks and mortar for a garden wall twelve metres long.", relevant: [], group: "none"}
  - {query: "Write a listing for a two-bedroom flat with a view of the canal.", relevant: [], group: "none"}
  - {query: "Help me prove that this series converges for every positive x.", relevant: [], group: "none"}
conversations: []
