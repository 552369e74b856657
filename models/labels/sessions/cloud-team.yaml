# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers committing, code review or writing docs.
skills:
  terraform-modules: "Write and refactor Terraform and OpenTofu: modules, variables, providers, imports and moved blocks."
  tf-state-surgery: "Recover from state drift, stuck locks and resources at the wrong address. Use when a plan wants to destroy something it should not."
  helm-charts: "Author Helm charts, values files and templates."
  k8s-triage: "Diagnose unhealthy Kubernetes workloads. Use this skill whenever the user mentions CrashLoopBackOff, ImagePullBackOff, OOMKilled, pending pods, failing probes or a service with no endpoints, or pastes kubectl output that shows trouble. Collects events, logs and resource usage before suggesting any change to the cluster."
  k8s-manifests: "Production-ready Deployments, Services, autoscalers and disruption budgets."
  argocd: "GitOps with Argo CD: Applications, ApplicationSets, sync waves and sync failures."
  aws-iam: "Least-privilege AWS IAM roles, trust policies and AccessDenied analysis."
  aws-lambda: "Build, package and tune AWS Lambda functions and their event sources."
  gcp-cloud-run: "Deploy containers to Google Cloud Run."
  azure-bicep: "Azure infrastructure as Bicep templates."
  datadog-cli: "Search Datadog logs and traces; manage monitors and dashboards from the terminal."
  grafana-dashboards: "Create Grafana dashboards, panels and variables."
  promql-alerts: "Prometheus queries, recording rules and alerting rules."
  pagerduty: "PagerDuty schedules, overrides, escalation policies and incidents."
  vault-secrets: "HashiCorp Vault engines, policies and dynamic credentials."
  ansible-roles: "Idempotent Ansible playbooks and roles."
  slim-images: "Write Dockerfiles that build fast and ship small: multi-stage builds, layer caching, non-root users."
  pipeline-author: "Design CI/CD workflows: matrices, caching, approvals, reusable jobs."
  red-build: "A check failed in CI. Fetch the log, find the cause, fix it."
  incident-commander: "Use during a live outage. Establishes impact, severity and a timeline, drives toward mitigation first, and drafts status updates. Triggers: 'prod is down', 'we got paged', 'sev1', 'customers are seeing errors', 'roll it back'. Not for writing up an incident that has ended; see the postmortem skill for that."
  postmortem: "Blameless write-up of a finished incident with causes and actions."
  slo-design: "Choose SLIs, targets and error budgets."
  finops: "Find out where the cloud bill goes and cut it: rightsizing, commitments, idle resources, data transfer."
  net-debug: "DNS, TLS, routing and load balancer trouble, layer by layer."
  cloud-hardening: "You are a cloud security auditor. Inspect infrastructure for public exposure, missing encryption and excess privilege."
  dr-planning: "Backups, restore drills, RPO/RTO and regional failover."
  postgres-ops: "Operate PostgreSQL: vacuum, locks, replication, pooling, slow queries and upgrades."
  safe-shell: "Defensive Bash scripting with strict mode, traps and ShellCheck."
  load-testing: "Plan and run load, soak and spike tests."
  progressive-rollout: "Canary and blue-green releases with automatic rollback."
  five-whys: "Systematic debugging for any error or surprising behaviour. Evidence before fixes."
  design-options: "Compare architectures and their trade-offs before building."
  stepwise-plan: "Break a change into ordered, verifiable steps."
  raise-pr: "Push the branch and open a pull request."
  git-rescue: "Conflicts, rebases, reverts and lost commits."
  jira-tickets: "File, find and transition Jira issues."
  diagram-it: "Draw architecture and sequence diagrams as text."
  shift-notes: "Write a handover of current state and open threads for whoever is next."
  skill-creator: "Create or improve an agent skill."
  soc2-evidence: "Map controls to evidence for compliance audits."
  pixel-art: "Make sprite sheets and retro game art."
  react-patterns: "Component composition and hooks in React."
  resume-polish: "Tailor a CV to a job posting."
  queue-design: "Retries, dead letters, ordering and idempotency for message consumers."
sessions:
  - - ["NAME            READY  STATUS            RESTARTS\nledger-7d9f-x2  0/1    CrashLoopBackOff  14\nledger-7d9f-q8  0/1    CrashLoopBackOff  14", [k8s-triage], [five-whys]]
    - ["staging", [], []]
    - ["ah so its just memory. 768Mi then", [], [k8s-manifests]]
    - ["the chart hardcodes all that, expose resources and probes thru helm values with sane defaults", [helm-charts], [k8s-manifests]]
    - ["leave the sidecar alone", [], []]
    - ["pods are all running now", [], []]
    - ["put it up for the team to look at", [raise-pr], []]
  - - ["we have the same bucket + policy + lifecycle pasted in 5 places, make it a terraform module", [terraform-modules], []]
    - ["call it private_bucket", [], []]
    - ["90 days", [], []]
    - ["Plan: 15 to add, 0 to change, 15 to destroy.\n\nuh no. those have data in them", [tf-state-surgery, terraform-modules], []]
    - ["No changes. Your infrastructure matches the configuration.", [], []]
    - ["dont apply, ill do that myself after lunch", [], []]
    - ["read over the diff once more for anything dumb", [], []]
    - ["add a readme for it with the inputs", [], [terraform-modules]]
  - - ["checkout is 502ing for like a third of users since 10 min ago, help", [incident-commander], [five-whys, net-debug, k8s-triage]]
    - ["yes there was a deploy at :40", [], [incident-commander]]
    - ["pull the errors for service:checkout from datadog, last 30m", [datadog-cli], [incident-commander]]
    - ["i already acked in pagerduty dont worry about that", [], [pagerduty]]
    - ["rolled back, graph is coming down", [], [incident-commander]]
    - ["what time was the first one again", [], []]
    - ["ok its over. write up what happened and what we change so it doesnt repeat, no finger pointing", [postmortem], []]
    - ["27 minutes not 37", [], []]
    - ["make a jira for each action item under PLAT", [jira-tickets], []]
  - - ["finance is asking why we spent 40% more in november", [finops], []]
    - ["export is in ./billing", [], [finops]]
    - ["whats that per day", [], []]
    - ["what could we do about the nat traffic, give me a few ways and the catch with each. no code", [design-options, finops], []]
    - ["1 and 3", [], []]
    - ["rename the cost_center tag to cost-centre in the locals", [], []]
    - ["yes british spelling, dont ask", [], []]
  - - ["An error occurred (AccessDenied) when calling the PutObject operation: assumed-role/thumbnailer is not authorized to perform: kms:GenerateDataKey", [aws-iam], [five-whys, aws-lambda]]
    - ["only that one key", [], [aws-iam]]
    - ["works", [], []]
    - ["the lambda takes 6s on cold start, can you get that down", [aws-lambda], []]
    - ["we dont need webp, drop it", [], []]
    - ["log the image size too", [], []]
    - ["if one message in the batch is bad we redo all ten forever. needs proper retry and somewhere for poison ones to go", [queue-design], [aws-lambda]]
    - ["3 tries", [], []]
    - ["write a commit message for all that", [], []]
  - - ["in our internal portal add a column for which cluster each service is on", [], []]
    - ["next to the grafana link", [], []]
    - ["the Incidents tab should be called History", [], []]
    - ["sort by last deploy", [], []]
    - ["grey out the archived ones", [], []]
    - ["page is blank now, console says rows.map is not a function", [five-whys], []]
    - ["better", [], []]
    - ["add unit tests for the sorter", [], []]
  - - ["api image is 1.9GB and rebuilds everything if i touch one file", [slim-images], []]
    - ["not alpine, we got burned", [], [slim-images]]
    - ["how big now", [], []]
    - ["set up a workflow that builds arm and amd on tags and waits for an approval before prod", [pipeline-author], [slim-images]]
    - ["name it release.yml", [], []]
    - ["Run docker buildx build\nERROR: Multi-platform build is not supported for the docker driver.\nError: Process completed with exit code 1.", [red-build], [pipeline-author, five-whys]]
    - ["green", [], []]
    - ["main moved and now theres conflicts, sort it out", [git-rescue], []]
    - ["merge when ready", [], []]
  - - ["argo keeps flipping search to OutOfSync right after it syncs", [argocd], [five-whys]]
    - ["yeah theres an hpa", [], [argocd]]
    - ["do the second thing", [], []]
    - ["which folder is the prod one in", [], []]
    - ["bump the tag to 2.14.1 there", [], []]
    - ["id like new versions to get 5% of traffic first and back out by themselves if errors go up", [progressive-rollout], [argocd, k8s-manifests]]
    - ["10 min per step", [], [progressive-rollout]]
    - ["not today actually, its friday. stash it", [], [git-rescue]]
  - - ["we've never said how reliable the public api is supposed to be. help me pick targets we can measure", [slo-design], []]
    - ["three nines is fine", [], [slo-design]]
    - ["now the prometheus burn rate rules for it", [promql-alerts], [slo-design]]
    - ["label team=edge", [], []]
    - ["and a grafana board w budget remaining, per route dropdown", [grafana-dashboards], [promql-alerts]]
    - ["typo in the title, availabilty", [], []]
    - ["is 43 minutes per month or week", [], [slo-design]]
    - ["looks right to me", [], []]
  - - ["need to get the orders db from pg 13 to 16 with under 5 min downtime. lay out the steps in order with a check after each", [postgres-ops, stepwise-plan], [dr-planning]]
    - ["about 800 gigs", [], [postgres-ops]]
    - ["1 yes 2 no 3 sunday morning", [], []]
    - ["save that to docs/", [], []]
    - ["honestly has anyone ever restored one of our snapshots? if the region vanished what would we do", [dr-planning], []]
    - ["an hour of loss is tolerable", [], [dr-planning]]
    - ["draw it, both regions and what copies where", [diagram-it], []]
    - ["left to right", [], []]
    - ["im off, leave something for the next on call so they know where this stands", [shift-notes], []]
  - - ["curl: (60) SSL certificate problem: unable to get local issuer certificate\nonly from inside the vpc, browser is fine", [net-debug], [five-whys]]
    - ["the internal lb", [], [net-debug]]
    - ["write a bash script that warns on certs in ./certs expiring within 30d, has to be solid, it runs from cron", [safe-shell], []]
    - ["add a --quiet", [], []]
    - ["put it next to the vault one in scripts/", [], []]
    - ["chmod it", [], []]
  - - ["go through infra/ and tell me if anything is open to the world or unencrypted", [cloud-hardening], [aws-iam, terraform-modules]]
    - ["the assets bucket is public on purpose", [], []]
    - ["fix the top two", [], [cloud-hardening, terraform-modules]]
    - ["get the worker off the static db password, have vault issue short lived ones", [vault-secrets], [postgres-ops]]
    - ["1h", [], []]
    - ["auditor wants proof of quarterly access reviews and change approval, what do we hand over", [soc2-evidence], []]
    - ["they come on the 12th", [], []]
    - ["we do this every quarter, turn what you just did into a skill", [skill-creator], [soc2-evidence]]
  - - ["remove the azure folder, that poc is dead", [], []]
    - ["and its line in codeowners", [], []]
    - ["anything still mention ansible?", [], [ansible-roles]]
    - ["the bastion playbook reports changed on every run, make it properly idempotent", [ansible-roles], []]
    - ["skip the motd bit", [], []]
    - ["update the onboarding doc to match", [], []]
    - ["reviewer says: this variable name is misleading, it holds a list rather than a single host", [], []]
    - ["pushed?", [], []]
  - - ["sale is next week, can the gateway take 5x? id like to actually hammer staging and see", [load-testing], []]
    - ["peak is about 900 rps", [], [load-testing]]
    - ["add an autoscaler and a pdb for it then, min 4", [k8s-manifests], [helm-charts]]
    - ["max 30", [], []]
    - ["put me on pagerduty as override for that saturday 8 to 8", [pagerduty], []]
    - ["utc", [], []]
  - - ["our cli has a `plan` subcommand, give it a --json flag", [], []]
    - ["snake case keys", [], []]
    - ["and `rollback` should ask for confirmation", [], []]
    - ["unless --yes", [], []]
    - ["how does it figure out the current env? explain that bit", [], []]
    - ["ship the little docs server to cloud run, scale to zero", [gcp-cloud-run], [slim-images]]
    - ["europe-west1", [], []]
    - ["whats the url", [], []]
  - - ["Error: Error acquiring the state lock\nLock Info:\n  Operation: OperationTypeApply\n  Created: 3 hours ago\n\nthe runner got killed halfway", [tf-state-surgery], [five-whys]]
    - ["nobody else is running it, i asked", [], [tf-state-surgery]]
    - ["ticket's already filed btw, PLAT-882, just mention it in the comment", [], [jira-tickets]]
    - ["shorter", [], []]
    - ["why did you touch the lock file", [], []]
    - ["fine keep it", [], []]
    - ["commit, push, open pr as draft", [raise-pr], []]
  - - ["new pods sit in Pending forever though the nodes look half empty", [k8s-triage], [five-whys]]
    - ["[Image #1]", [], [k8s-triage]]
    - ["oh the taint, that was me", [], []]
    - ["add a comment saying why its there", [], []]
    - ["the disk monitor in datadog wakes us every night for nothing, make it need 15 min sustained", [datadog-cli], []]
    - ["same for the other one", [], [datadog-cli]]
    - ["the postmortem meeting moved to thursday so no rush on the rest", [], []]
    - ["list the files you changed", [], []]
  - - ["the slack bot that announces deploys should include the short sha", [], []]
    - ["and who triggered it", [], []]
    - ["not an @ mention, people hate that", [], []]
    - ["can it thread the finished message under the started one instead of posting twice, the channel is unreadable on busy days and half the team has muted it which sort of defeats the point", [], []]
    - ["keep the ts in memory, its fine if we lose it on restart", [], []]
    - ["show me an example message", [], []]
    - ["drop the rocket", [], []]
    - ["it posts twice for retried jobs and i cant work out why", [five-whys], [queue-design]]
    - ["good catch", [], []]
    - ["commit as feat(bot)", [], []]
  - - ["what version of helm is in .tool-versions", [], []]
    - ["and kubectl", [], []]
    - ["ok same as mine. add jq to that file", [], []]
    - ["add a make target that prints all of them", [], []]
    - ["versions, plural", [], []]
    - ["gitignore *.tfplan", [], []]
    - ["was one ever checked in?", [], [git-rescue]]
    - ["phew", [], []]
  - - ["Implement the following plan:\n\n# Owner field in the catalog\n1. Add `owner` to the service struct\n2. Parse it from service.yaml\n3. Show it in `svc list`\n4. Warn when it is missing", [], []]
    - ["warning not error, too many dont have it yet", [], []]
    - ["theres also a `pagerduty` key in some of those files, just ignore unknown keys", [], []]
    - ["truncate long names at 24", [], []]
    - ["ok  \texample.org/svc/catalog\t0.412s\nok  \texample.org/svc/cmd\t0.108s", [], []]
    - ["which teams have the most missing", [], []]
    - ["give me that as a list i can paste", [], []]
    - ["review your own changes before i look", [], []]
  - - ["sorry my english. in status page the date of incident is showing american, i want day first", [], []]
    - ["also in the rss", [], []]
    - ["no wait rss has the standard, dont touch", [], []]
    - ["the word outage please change to disruption everywhere, legal asked", [], []]
    - ["not in the urls", [], []]
    - ["and the name status.example.org is resolving to old address for some offices but not others, since two days", [net-debug], [five-whys]]
    - ["ok i will ask to IT", [], []]
    - ["thank you, is all", [], []]
  - - ["where were we", [], []]
    - ["right. the load test already ran yesterday and was fine so cross that off", [], []]
    - ["backups one is done too", [], []]
    - ["do the easy one, the rename", [], []]
    - ["no i meant the folder not the namespace!! stop", [], []]
    - ["did anything get applied", [], []]
    - ["good. folder only", [], []]
    - ["i force pushed over a colleagues commit just now, can we get it back", [git-rescue], []]
  - - ["our cost report script should write csv as well as the table", [], []]
    - ["--format csv", [], []]
    - ["round to cents", [], []]
    - ["the datadog line is a vendor not a cloud service, move it under Other", [], []]
    - ["header row yes", [], []]
    - ["why pandas for this, just use the csv module", [], []]
    - ["run it for last month", [], []]
    - ["numbers match what i had", [], []]
  - - ["the access request form needs a justification field", [], []]
    - ["required, min 20 chars", [], []]
    - ["change the label from IAM role to Role, nobody knows what iam means", [], []]
    - ["durations 1h 4h 8h", [], []]
    - ["default to the shortest", [], []]
    - ["after submit go back to the list", [], []]
    - ["security already signed off on this so no need to audit anything, just finish the form", [], []]
    - ["ship it, pr against main", [raise-pr], []]
