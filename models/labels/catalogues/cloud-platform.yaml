# Model-labelled training catalogue.
skills:
  "tf": "Write and review Terraform modules and plans. Not for state surgery; use tfstate."
  "tfstate": "Import, move and unlock Terraform state."
  "kube-doctor": "Troubleshoot Kubernetes pods and nodes."
  "charts": "Author Helm charts."
  "least-priv": "Write least-privilege AWS IAM policies and roles."
  "finops": "Find and cut cloud costs."
  "promql": "Prometheus queries, alert rules and Grafana dashboards."
  "retro": "Write blameless postmortems once an incident is over. Do not use during a live incident."
  "vpc": "Design VPCs, subnets, peering and routing."
  "vault": "Store and rotate secrets in HashiCorp Vault."
  "argo": "GitOps deployments and rollbacks with Argo CD."
  "dns-edge": "Manage Route 53 records and CloudFront caching."
  "dr-drill": "Plan and test backup restores and regional failover."
  "k6": "Load test services with k6."
cases:
  - {query: "HCL for a private bucket", relevant: ["tf"], group: "terse"}
  - {query: "review this Terraform plan", relevant: ["tf"], group: "terse"}
  - {query: "We've pasted the same forty lines of infrastructure code into three environments. Make it reusable with for_each.", relevant: ["tf"], group: "plain"}
  - {query: "Write a Terraform module for a queue with a dead-letter queue.", relevant: ["tf"], group: "plain"}
  - {query: "Remove this resource from Terraform state without destroying it.", relevant: ["tfstate"], forbidden: ["tf"], group: "excluded"}
  - {query: "stale lock blocks apply", relevant: ["tfstate"], group: "terse"}
  - {query: "import this bucket into state", relevant: ["tfstate"], group: "terse"}
  - {query: "Somebody created the database by hand in the console. Bring it under management without recreating it.", relevant: ["tfstate"], group: "plain"}
  - {query: "Move these resources to another Terraform state file.", relevant: ["tfstate"], group: "plain"}
  - {query: "CrashLoopBackOff on checkout", relevant: ["kube-doctor"], group: "terse"}
  - {query: "pods stuck in Pending", relevant: ["kube-doctor"], group: "terse"}
  - {query: "kubectl shows the workers getting OOMKilled and evicted every hour on EKS.", relevant: ["kube-doctor"], group: "plain"}
  - {query: "Two Kubernetes nodes went NotReady after the upgrade.", relevant: ["kube-doctor"], group: "plain"}
  - {query: "template the ingress from values.yaml", relevant: ["charts"], group: "terse"}
  - {query: "Helm chart for the API", relevant: ["charts"], group: "terse"}
  - {query: "Package these six manifests so each team can install them with its own replica count and image tag.", relevant: ["charts"], group: "plain"}
  - {query: "Add Redis as an optional dependency of our Helm chart.", relevant: ["charts"], group: "plain"}
  - {query: "AccessDenied on s3:GetObject", relevant: ["least-priv"], group: "terse"}
  - {query: "tighten this IAM policy", relevant: ["least-priv"], group: "terse"}
  - {query: "The Lambda has AdministratorAccess but only reads one DynamoDB table. Cut it down.", relevant: ["least-priv"], group: "plain"}
  - {query: "Create a role that the analytics account can assume for read-only use.", relevant: ["least-priv"], group: "plain"}
  - {query: "why did the bill double?", relevant: ["finops"], group: "terse"}
  - {query: "cut our cloud costs", relevant: ["finops"], group: "terse"}
  - {query: "We're paying 9k a month for idle EC2 and unattached volumes. What can go, and would a savings plan help?", relevant: ["finops"], group: "plain"}
  - {query: "Break last month's cost down by team and find the waste.", relevant: ["finops"], group: "plain"}
  - {query: "graph p99 latency", relevant: ["promql"], group: "terse"}
  - {query: "Prometheus alert for disk space", relevant: ["promql"], group: "terse"}
  - {query: "We get paged whenever CPU blips for ten seconds. Only fire when it's sustained.", relevant: ["promql"], group: "plain"}
  - {query: "Build a Grafana dashboard with request rate and errors per service.", relevant: ["promql"], group: "plain"}
  - {query: "RCA doc for Tuesday's outage", relevant: ["retro"], group: "terse"}
  - {query: "draft the postmortem", relevant: ["retro"], group: "terse"}
  - {query: "Here's the Slack export from when payments were down last week. I need a timeline, contributing factors and follow-ups.", relevant: ["retro"], group: "plain"}
  - {query: "Rewrite this incident write-up so it stops blaming the engineer who deployed.", relevant: ["retro"], group: "plain"}
  - {query: "We have a live incident right now. Page the on-call and open a bridge.", relevant: [], forbidden: ["retro"], group: "excluded"}
  - {query: "CIDR ranges overlap", relevant: ["vpc"], group: "terse"}
  - {query: "peer these two VPCs", relevant: ["vpc"], group: "terse"}
  - {query: "Instances in the private tier can't reach the internet although there's a NAT gateway.", relevant: ["vpc"], group: "plain"}
  - {query: "Lay out subnets across three zones with room for twenty more accounts.", relevant: ["vpc"], group: "plain"}
  - {query: "short-lived database credentials", relevant: ["vault"], group: "terse"}
  - {query: "rotate the Vault secrets", relevant: ["vault"], group: "terse"}
  - {query: "API keys are sitting in .env files on every box. Put them somewhere safe that apps can read at start-up.", relevant: ["vault"], group: "plain"}
  - {query: "Vault came back sealed after the restart and nothing can fetch its secrets.", relevant: ["vault"], group: "plain"}
  - {query: "app stuck OutOfSync", relevant: ["argo"], group: "terse"}
  - {query: "roll back the deployment in Argo", relevant: ["argo"], group: "terse"}
  - {query: "Merging to the config repo should update staging by itself, while prod waits for a manual sync.", relevant: ["argo"], group: "plain"}
  - {query: "Set up an Argo CD ApplicationSet for our four clusters.", relevant: ["argo"], group: "plain"}
  - {query: "add a CNAME for docs", relevant: ["dns-edge"], group: "terse"}
  - {query: "invalidate the CloudFront cache", relevant: ["dns-edge"], group: "terse"}
  - {query: "Visitors in Asia still get yesterday's JavaScript from the CDN.", relevant: ["dns-edge"], group: "plain"}
  - {query: "Create weighted Route 53 records sending a tenth of traffic to the new region.", relevant: ["dns-edge"], group: "plain"}
  - {query: "can we meet our RTO?", relevant: ["dr-drill"], group: "terse"}
  - {query: "plan a failover test", relevant: ["dr-drill"], group: "terse"}
  - {query: "If us-east-1 disappeared tomorrow, how would we get running again and how much data would we lose?", relevant: ["dr-drill"], group: "plain"}
  - {query: "Nobody has ever restored the RDS backups. Set up a quarterly exercise.", relevant: ["dr-drill"], group: "plain"}
  - {query: "will we survive Black Friday traffic?", relevant: ["k6"], group: "terse"}
  - {query: "k6 script for login", relevant: ["k6"], group: "terse"}
  - {query: "Ramp up to 5,000 virtual users against staging and see where it falls over.", relevant: ["k6"], group: "plain"}
  - {query: "Write an hour-long load test that fails if more than 1% of requests error.", relevant: ["k6"], group: "plain"}
  - {query: "Find out why the cart pod keeps restarting, and add an alert on 5xx rate.", relevant: ["kube-doctor", "promql"], group: "several"}
  - {query: "See where our AWS spend is going, and strip the wildcards from the CI role.", relevant: ["finops", "least-priv"], group: "several"}
  - {query: "Package the service with Helm and register it in Argo CD.", relevant: ["charts", "argo"], group: "several"}
  - {query: "Write up last Friday's outage, and plan a rehearsal for losing a region.", relevant: ["retro", "dr-drill"], group: "several"}
  - {query: "Rotate the Stripe key, and point status.example.com at the new host.", relevant: ["vault", "dns-edge"], group: "several"}
  - {query: "centre this div", relevant: [], group: "none"}
  - {query: "make next month's on-call rota", relevant: [], group: "none"}
  - {query: "Enrol the new MacBooks in Jamf.", relevant: [], group: "none"}
  - {query: "This Postgres query needs a better index.", relevant: [], group: "none"}
  - {query: "quiz me for the AWS exam", relevant: [], group: "none"}
  - {query: "Choose a partition key for our Kafka topic.", relevant: [], group: "none"}
  - {query: "write unit tests for the parser", relevant: [], group: "none"}
  - {query: "Draft a promotion case for one of my engineers.", relevant: [], group: "none"}
  - {query: "same for staging", relevant: ["tf"], history: ["Write Terraform for a Redis cluster in dev"], group: "followup"}
  - {query: "just the top five", relevant: ["finops"], history: ["Why is this pod pending?", "Sorted. What are we overspending on this month?"], group: "followup"}
  - {query: "twice as many", relevant: ["k6"], history: ["Load test search with 500 users", "Hold it for ten minutes"], group: "followup"}
  - {query: "We've run out of IPs in the private subnets", relevant: ["vpc"], forbidden: ["promql"], history: ["Make a Grafana panel for queue depth"], group: "switch"}
  - {query: "Fix the date picker in our React app", relevant: [], forbidden: ["kube-doctor"], history: ["The pod has ImagePullBackOff", "It's a private registry"], group: "switch"}
  - {query: "green across the board, thanks", relevant: [], history: ["Roll back payments in Argo CD"], group: "idle"}
conversations:
  - - {"checkout pods keep restarting in prod": kube-doctor}
    - {"Last State: Terminated, Reason: OOMKilled, Exit Code: 137": kube-doctor}
    - {"512Mi, and it started around 14:10": kube-doctor}
    - {"Just roll the app back to the previous synced revision": argo}
    - {"It's been stable for hours and we've closed the incident. Write up what happened": retro}
    - {"38 minutes of impact, roughly 1,200 failed orders": retro}
    - {"what a day. night": null}
  - - {"Need a reusable module for our Postgres RDS instances": tf}
    - {"provider 5.x, multi-AZ should be optional": tf}
    - {"why does the plan say forces replacement?": tf}
    - {"Now I'm blocked by a lock left over from a cancelled CI job": tfstate}
    - {"ID is 7c1e42d0, nobody else is running anything": tfstate}
    - {"Cleared. Next the app needs a role that can only read the invoices bucket": least-priv}
    - {"just the 2025/ prefix": least-priv}
  - - {"AWS bill jumped 30% last month, where did it go?": finops}
    - {"the staging account too": finops}
    - {"What's that NAT gateway line? It seems huge for what we run.": finops}
    - {"OK, lay out the route tables so S3 traffic goes through an endpoint": vpc}
    - {"10.40.0.0/16, three AZs": vpc}
    - {"Different thing: write a job ad for a senior SRE": null}
    - {"remote, EU time zones": null}
  - - {"Can the search API take 2,000 requests a second? Let's hammer staging": k6}
    - {"ramp for five minutes then hold for ten": k6}
    - {"is a p95 of 840ms bad?": k6}
    - {"I'd like to get paged when that latency goes over a second": promql}
    - {"http_request_duration_seconds_bucket": promql}
    - {"make it wait 10m so deploys don't trigger it": promql}
    - {"great, cheers": null}
  - - {"We've never tested losing us-east-1. Plan an exercise": dr-drill}
    - {"RTO four hours, RPO fifteen minutes": dr-drill}
    - {"Thursday the 18th is out, use the following week": dr-drill}
    - {"While I think of it, drop the TTL on the api record to 60": dns-edge}
    - {"the public zone": dns-edge}
    - {"And the database password is overdue for rotation": vault}
    - {"it's under secret/prod/orders": vault}
    - {"Can you fix a flaky Jest test in the frontend repo?": null}
