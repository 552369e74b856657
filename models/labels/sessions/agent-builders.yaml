# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers writing unit tests, interface design or repairing CI.
skills:
  claude-api: "Build with the Anthropic SDK: messages, tool use, streaming, prompt caching and batches."
  openai-agents-sdk: "Agents, handoffs and guardrails with the OpenAI Agents SDK."
  langgraph: "LangGraph state graphs, checkpoints and interrupts."
  langfuse: "Instrument with Langfuse and query its traces, scores and datasets."
  vercel-ai-sdk: "Chat and streaming with the Vercel AI SDK: useChat, streamText, tool parts."
  qdrant: "Qdrant collections, payload filters and hybrid queries."
  pgvector: "Vector columns and indexes in Postgres with pgvector."
  promptfoo: "Write and run promptfoo configs and assertions."
  vllm-serving: "Serve open models with vLLM: memory, batching and quantisation."
  modal-deploy: "Run functions and GPU jobs on Modal."
  livekit-voice: "Real-time voice agents on LiveKit."
  e2b-sandbox: "Run generated code in E2B sandboxes."
  dspy: "DSPy signatures, modules and optimisers."
  slack-bolt: "Slack apps with Bolt."
  temporal: "Durable workflows and activities with Temporal."
  mcp-builder: "Guide for creating Model Context Protocol servers that let a model use an outside service. Use when building or extending an MCP server in Python or TypeScript, choosing a transport, exposing tools or resources, or wrapping an existing API. Not needed for merely installing or calling a server that someone else has written."
  tool-design: "Name, describe and shape tools so that a model picks and calls them correctly."
  prompt-craft: "Write and improve system prompts and few-shot examples."
  eval-design: "Build evaluations for LLM features: datasets, metrics and baselines."
  llm-judge: "Write grading rubrics and calibrate model graders against labels."
  error-analysis: "Read failed transcripts and group them into failure modes."
  rag-pipeline: "Chunking, embeddings, retrieval, reranking and citations."
  agent-memory: "Long-term memory for agents: what to store, recall and forget."
  context-budget: "Keep long conversations inside the window by trimming and compaction."
  multi-agent-patterns: "Architect systems of cooperating agents: supervisors, routers, workers."
  injection-defence: "Protect an LLM application from untrusted content, data leaks and unsafe tool calls."
  structured-output: "Get valid JSON out of a model with schemas, validation and repair."
  token-costs: "Measure and reduce model spend and latency."
  fine-tune: "Prepare data and train LoRA adapters."
  synthetic-data: "Generate diverse examples for training or testing."
  skill-writer: "Write a SKILL.md for the coding agent or improve when it triggers."
  harness-config: "Configure the coding agent itself: hooks, permissions, settings and connected servers."
  dispatch-parallel: "Split the current job between subagents that run at the same time."
  systematic-debugging: "Use when encountering any bug, test failure or unexpected behaviour, before proposing fixes."
  brainstorming: "You MUST use this before creative work where the approach is open. Explores intent, constraints and alternatives one question at a time and ends with an agreed design. Trigger phrases include 'how should we', 'what are the options', 'I have an idea', 'thinking about', 'talk me through the trade-offs' and 'don't write code yet'."
  writing-plans: "Turn a spec into a step-by-step implementation plan."
  executing-plans: "Carry out a written plan task by task with checkpoints."
  code-review: "Review the current changes."
  commit-push-pr: "Commit, push and open a pull request."
  paper-scout: "Find and summarise recent research on a topic."
  session-handoff: "Write a note that lets a fresh session continue this work."
  shopify-liquid: "Shopify theme templates."
  cad-parts: "Parametric parts for 3D printing."
  wedding-speech: "Toasts and speeches for family occasions."
sessions:
  - - ["wrap our orders api as an mcp server, read only for now", [mcp-builder], [tool-design]]
    - ["typescript", [], [mcp-builder]]
    - ["base url from env", [], []]
    - ["the model keeps calling list_orders when it should use search_orders, and passes dates in 3 formats", [tool-design], [prompt-craft, mcp-builder, systematic-debugging]]
    - ["yeah merge them", [], [tool-design]]
    - ["limit 25", [], []]
    - ["add unit tests for the pagination helper", [], []]
    - ["now hook it up to you so i can try it from here", [harness-config], [mcp-builder]]
    - ["works. ship it", [commit-push-pr], []]
  - - ["on the agents page add a duplicate button", [], []]
    - ["copy gets (copy) on the name", [], []]
    - ["copy its skills and tools but not the memory", [], []]
    - ["the system prompt textarea should be taller", [], []]
    - ["monospace", [], []]
    - ["show a character count under it", [], []]
    - ["whole page looks dated, make it nicer", [], []]
    - ["less purple", [], []]
    - ["ok stop there", [], []]
  - - ["support bot answers from the wrong doc half the time, the right paragraph is never in the top 5", [rag-pipeline], [systematic-debugging, error-analysis]]
    - ["fixed 2000 chars atm", [], [rag-pipeline]]
    - ["before changing anything i want a number that tells us if it got better", [eval-design], [rag-pipeline]]
    - ["we only have 30 real questions, make a couple hundred more, varied, some unanswerable", [synthetic-data], [eval-design]]
    - ["jsonl", [], []]
    - ["add sparse vectors to the qdrant collection and fuse", [qdrant], [rag-pipeline]]
    - ["0.61 to 0.78, ill take it", [], []]
    - ["delete the old results files", [], []]
  - - ["anthropic bill tripled and traffic didnt. whats eating it", [token-costs], [claude-api]]
    - ["usage dump is in tmp/", [], []]
    - ["turn on prompt caching for the system block and tools in the claude client", [claude-api], [token-costs]]
    - ["oh the timestamp at the top. move it", [], [claude-api]]
    - ["log the cached count", [], []]
    - ["info level", [], []]
    - ["and rename the Cost column in admin to Spend", [], []]
  - - ["thinking about whether research should be one agent or a lead with several workers. dont code", [multi-agent-patterns, brainstorming], []]
    - ["a few minutes is acceptable", [], [brainstorming]]
    - ["has anyone published real comparisons lately", [paper-scout], [multi-agent-patterns]]
    - ["ok B", [], []]
    - ["turn that into tasks", [writing-plans], []]
    - ["swap 3 and 4", [], []]
    - ["go, work through docs/plans/research.md", [executing-plans], []]
    - ["max 4 workers", [], []]
    - ["youre getting forgetful, write notes and ill start a new chat", [session-handoff], []]
  - - ["langgraph flow needs to pause before refunds and resume when a human approves, even after a restart", [langgraph], []]
    - ["postgres", [], [langgraph]]
    - ["over 50 euros only", [], []]
    - ["InvalidUpdateError: At key 'messages': Can receive only one value per step. Use an Annotated key to handle multiple values.", [langgraph, systematic-debugging], []]
    - ["call the node human_review", [], []]
    - ["store who approved", [], []]
    - ["just the id", [], []]
    - ["look it all over before i push", [code-review], []]
  - - ["pull yesterdays thumbs down traces out of langfuse", [langfuse], [error-analysis]]
    - ["read them and tell me what kinds of things go wrong, with counts", [error-analysis], []]
    - ["show me two of the second kind", [], [error-analysis]]
    - ["wow", [], []]
    - ["rewrite its instructions so it stops apologising and asks for the order number first", [prompt-craft], []]
    - ["keep the legal line verbatim", [], [prompt-craft]]
    - ["save as v7", [], []]
    - ["dont make it live", [], []]
  - - ["sessions table needs an archived_at", [], []]
    - ["hide those from the sidebar", [], []]
    - ["our `plan` event should carry a step count", [], []]
    - ["and emit `handoff` before `done`, not after", [], []]
    - ["update the types", [], []]
    - ["no back compat, nobody uses it yet", [], []]
    - ["lint job is red on the pr", [], [systematic-debugging]]
    - ["just run the formatter", [], []]
    - ["k", [], []]
  - - ["our agent reads customer emails and can also send them. what stops a mail from telling it to forward stuff somewhere", [injection-defence], []]
    - ["so nothing. great", [], []]
    - ["do the allowlist and the confirm step", [], [injection-defence]]
    - ["same thread participants only", [], []]
    - ["the python tool runs on our box too, move it into e2b", [e2b-sandbox], [injection-defence]]
    - ["60s", [], []]
    - ["key's in env", [], []]
    - ["put up the pr", [commit-push-pr], []]
  - - ["extractor returns json wrapped in prose or with fields missing about 4% of the time", [structured-output], [prompt-craft, systematic-debugging]]
    - ["one retry max", [], [structured-output]]
    - ["add a currency field", [], []]
    - ["iso code", [], []]
    - ["the grader gives everything 4/5, even garbage. i have 80 labelled ones to check it against", [llm-judge], [eval-design]]
    - ["pass fail is fine", [], [llm-judge]]
    - ["put both prompts side by side in promptfoo", [promptfoo], [eval-design]]
    - ["Successes: 74\nFailures: 6\nErrors: 0\n\ngood enough for me", [], [promptfoo]]
    - ["gitignore the output", [], []]
  - - ["useChat isnt rendering tool results until the whole stream ends", [vercel-ai-sdk], [systematic-debugging]]
    - ["v5", [], [vercel-ai-sdk]]
    - ["yes now it does", [], []]
    - ["collapse them by default", [], []]
    - ["say Working instead of Thinking", [], []]
    - ["enter sends, shift enter newline", [], []]
    - ["add a copy button on code blocks", [], []]
    - ["long chats die with prompt is too long around turn 60, need to handle that without losing the thread", [context-budget], [agent-memory]]
    - ["keep the last 10 as is", [], [context-budget]]
  - - ["users want it to remember their preferences between conversations, and be able to correct it", [agent-memory], [brainstorming]]
    - ["per user not per org", [], [agent-memory]]
    - ["use pgvector, we already have the db. add the column and an hnsw index", [pgvector], [agent-memory]]
    - ["1024", [], []]
    - ["settings tab that lists them with a delete x", [], []]
    - ["newest on top", [], []]
    - ["empty text: Nothing saved yet", [], []]
    - ["not committing yet", [], []]
  - - ["could a small open model do the intent step if we train it on our 20k logged examples? set it up", [fine-tune], []]
    - ["hold out by customer", [], [fine-tune]]
    - ["run it on modal, one gpu", [modal-deploy], [fine-tune]]
    - ["how long roughly", [], []]
    - ["back. is it done", [], []]
    - ["vllm says: ValueError: The model's max seq len (32768) is larger than the maximum number of tokens that can be stored in KV cache", [vllm-serving], [systematic-debugging]]
    - ["inputs are tiny, 2k is plenty", [], [vllm-serving]]
    - ["add it to the model dropdown as Fast", [], []]
  - - ["there are 12 connector folders that all need the same logger rename, farm it out in parallel", [dispatch-parallel], []]
    - ["skip the slack one, its being rewritten", [], []]
    - ["status?", [], []]
    - ["did any of them touch other files", [], []]
    - ["revert that one", [], []]
    - ["make a skill for adding a connector so i dont have to explain every time", [skill-writer], []]
    - ["project level", [], [skill-writer]]
    - ["and run prettier automatically whenever you edit something", [harness-config], []]
    - ["cheers", [], []]
  - - ["the marketplace card for a skill should show install count", [], []]
    - ["1.2k style", [], []]
    - ["add an MCP badge on the ones that have a server", [], []]
    - ["filter by category too", [], []]
    - ["Code review, Research, Sales, Other", [], []]
    - ["keep the filter in the url", [], []]
    - ["count goes up by two on each install??", [systematic-debugging], []]
    - ["ah strict mode. do it server side then", [], []]
    - ["looks fine", [], []]
  - - ["voice agent talks over people whenever they pause for a sec, tune the livekit turn detection", [livekit-voice], []]
    - ["callers are mostly older", [], [livekit-voice]]
    - ["better", [], []]
    - ["change the greeting to Hello, how can I help", [], []]
    - ["opening hours are 9 to 5 now", [], []]
    - ["closed sundays", [], []]
    - ["when a call ends have the bolt app post a summary with a Call back button", [slack-bolt], []]
    - ["#front-desk", [], []]
  - - ["add langfuse and openai to the subprocessors page", [], []]
    - ["EU for the first, US for the second", [], []]
    - ["bump the last updated date", [], []]
    - ["pricing page: the Pro plan gets 5 agents now", [], []]
    - ["and says credits instead of tokens, customers keep thinking tokens means crypto and sales is sick of explaining it on every single call so just replace it anywhere a customer can see", [], []]
    - ["not in the api fields", [], []]
    - ["faq too", [], []]
    - ["show me the diff", [], []]
  - - ["Implement the following plan:\n\n# Per-workspace rate limits\n1. Add a limits table\n2. Check it in the run endpoint\n3. Return 429 with Retry-After\n4. Show usage in settings", [executing-plans], []]
    - ["60 a minute", [], []]
    - ["sliding", [], []]
    - ["admins arent exempt", [], []]
    - ["next", [], [executing-plans]]
    - ["evals already ran on this branch, no need", [], []]
    - ["skip 4", [], []]
  - - ["which model is the default in config", [], []]
    - ["and temperature", [], []]
    - ["move the prompts out of utils.py into their own folder, dont change a word", [], []]
    - [".md files", [], []]
    - ["load once at startup", [], []]
    - ["remove the dspy experiment dir, never went anywhere", [], []]
    - ["and from requirements", [], []]
    - ["app still starts?", [], []]
  - - ["runs list should show duration", [], []]
    - ["1m 12s format", [], []]
    - ["add export to csv", [], []]
    - ["without the transcript column, too big", [], []]
    - ["failed ones get a retry link", [], []]
    - ["a deploy kills any run in progress. move the loop into a temporal workflow with each tool call as an activity", [temporal], []]
    - ["local dev server for now", [], [temporal]]
    - ["queue name agent-runs", [], []]
  - - ["add webhooks so customers get told when their agent finishes", [], []]
    - ["we call them hooks in the ui", [], []]
    - ["one url per workspace", [], []]
    - ["payload is run id, status, finished_at", [], []]
    - ["no output in it", [], []]
    - ["send test button", [], []]
    - ["document it in the readme", [], []]
    - ["someone else is reviewing so im done here", [], []]
  - - ["seed script should create three demo agents", [], []]
    - ["Researcher, Planner, Debugger", [], []]
    - ["lorem ipsum for their prompts is ok", [], []]
    - ["different avatar colours", [], []]
    - ["dont duplicate if run twice", [], []]
    - ["add it to package scripts", [], []]
    - ["db:seed", [], []]
