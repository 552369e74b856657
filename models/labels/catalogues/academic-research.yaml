# Model-labelled training catalogue.
skills:
  "lit-search": "Find and summarise scholarly papers on a topic. Use when starting a literature review or checking whether something has been studied."
  "refs": "Manage references in Zotero and BibTeX. Use to fix entries, remove duplicates or change citation style."
  "tex": "Typeset manuscripts in LaTeX and fix compile errors. Use for equations, floats and journal templates. Not for slides or posters."
  "grantsmith": "Draft funding proposals, including aims, impact statements and budget justifications. Use when applying to a funder."
  "r2": "Write point-by-point responses to peer reviewers. Use after a revise-and-resubmit decision. Do not use it to referee other people's work."
  "irb": "Prepare ethics applications and participant consent forms. Use for any study with human subjects."
  "stats-r": "Choose and run statistical tests in R. Use for regression, mixed models and reporting effect sizes."
  "qual-code": "Code interview transcripts and develop themes. Use for qualitative analysis."
cases:
  - {query: "prior work on sleep and memory", relevant: ["lit-search"], group: "terse"}
  - {query: "recent papers on microplastics", relevant: ["lit-search"], group: "terse"}
  - {query: "Has anybody looked at whether bilingual children do better at task switching? Try PubMed and arXiv.", relevant: ["lit-search"], group: "plain"}
  - {query: "I'm starting a literature review on urban heat islands and need the twenty key papers.", relevant: ["lit-search"], group: "plain"}
  - {query: "APA to Vancouver", relevant: ["refs"], group: "terse"}
  - {query: "clean up my BibTeX", relevant: ["refs"], group: "terse"}
  - {query: "Here are thirty DOIs. Make a bibliography out of them in Chicago author-date.", relevant: ["refs"], group: "plain"}
  - {query: "My Zotero library has each article twice and half lack page numbers.", relevant: ["refs"], group: "plain"}
  - {query: "Overleaf says undefined control sequence", relevant: ["tex"], group: "terse"}
  - {query: "LaTeX table is too wide", relevant: ["tex"], group: "terse"}
  - {query: "Figure 3 keeps drifting to the last page, and I've got overfull hbox warnings everywhere.", relevant: ["tex"], group: "plain"}
  - {query: "Move the manuscript to the Elsevier template and line up the equations.", relevant: ["tex"], group: "plain"}
  - {query: "Make a conference poster in LaTeX.", relevant: [], forbidden: ["tex"], group: "excluded"}
  - {query: "help with my R01", relevant: ["grantsmith"], group: "terse"}
  - {query: "budget justification for the proposal", relevant: ["grantsmith"], group: "terse"}
  - {query: "The ERC Starting call closes in October and I've only a page of ideas. Help me shape the synopsis.", relevant: ["grantsmith"], group: "plain"}
  - {query: "My three aims depend on each other too much. Rework them so the funder sees less risk.", relevant: ["grantsmith"], group: "plain"}
  - {query: "rebuttal for NeurIPS", relevant: ["r2"], group: "terse"}
  - {query: "respond to reviewer 2", relevant: ["r2"], group: "terse"}
  - {query: "The editor came back with major revisions and 23 comments, two of which contradict each other. Help me answer.", relevant: ["r2"], group: "plain"}
  - {query: "A reviewer wants an experiment we can't afford. Word a polite response declining it.", relevant: ["r2"], group: "plain"}
  - {query: "I've been asked to peer review someone else's manuscript. Write the referee report.", relevant: [], forbidden: ["r2"], group: "excluded"}
  - {query: "approval to interview minors", relevant: ["irb"], group: "terse"}
  - {query: "draft a consent form", relevant: ["irb"], group: "terse"}
  - {query: "We plan to record patients talking about addiction. What does the committee need from us on risk and anonymity?", relevant: ["irb"], group: "plain"}
  - {query: "Amend our ethics application to add a saliva sample.", relevant: ["irb"], group: "plain"}
  - {query: "ANOVA or Kruskal-Wallis?", relevant: ["stats-r"], group: "terse"}
  - {query: "mixed model won't converge", relevant: ["stats-r"], group: "terse"}
  - {query: "I measured 24 mice at four time points under two diets. How do I tell whether the groups differ?", relevant: ["stats-r"], group: "plain"}
  - {query: "Run a logistic regression in R and report the odds ratios with intervals.", relevant: ["stats-r"], group: "plain"}
  - {query: "NVivo node structure help", relevant: ["qual-code"], group: "terse"}
  - {query: "themes from these transcripts", relevant: ["qual-code"], group: "terse"}
  - {query: "I have eighteen conversations with nurses about burnout and want to work through them the Braun and Clarke way.", relevant: ["qual-code"], group: "plain"}
  - {query: "Apply our codebook to this focus group and suggest any new codes.", relevant: ["qual-code"], group: "plain"}
  - {query: "Find studies on soil carbon since 2020, and switch my bibliography to Harvard.", relevant: ["lit-search", "refs"], group: "several"}
  - {query: "Draft our reply to the referees, and rerun the analysis with site as a random effect.", relevant: ["r2", "stats-r"], group: "several"}
  - {query: "I need the NSF broader impacts section and a participant information sheet.", relevant: ["grantsmith", "irb"], group: "several"}
  - {query: "pdflatex stops at line 212. Also dedupe my Zotero collection.", relevant: ["tex", "refs"], group: "several"}
  - {query: "Pull themes from the teacher interviews and see what's been published on teacher attrition.", relevant: ["qual-code", "lit-search"], group: "several"}
  - {query: "write a recommendation letter for my student", relevant: [], group: "none"}
  - {query: "order pipette tips", relevant: [], group: "none"}
  - {query: "My Slurm job has been queued for two days.", relevant: [], group: "none"}
  - {query: "Claim back my travel costs from the Vienna conference.", relevant: [], group: "none"}
  - {query: "design PCR primers for BRCA1", relevant: [], group: "none"}
  - {query: "Plan the timetable for our department's open day.", relevant: [], group: "none"}
  - {query: "update my academic CV", relevant: [], group: "none"}
  - {query: "How should I negotiate a start-up package for a faculty job?", relevant: [], group: "none"}
  - {query: "only since 2022", relevant: ["lit-search"], history: ["Find papers on gut bacteria and depression"], group: "followup"}
  - {query: "next one", relevant: ["r2"], history: ["Fix this LaTeX error", "Help me answer the reviewers' comments", "Start with the one on sample size"], group: "followup"}
  - {query: "again without the outliers", relevant: ["stats-r"], history: ["Run a t-test on the reaction times"], group: "followup"}
  - {query: "I need a parental permission form for the school study", relevant: ["irb"], forbidden: ["tex"], history: ["My align environment won't compile"], group: "switch"}
  - {query: "The minus 80 freezer is beeping, who repairs those?", relevant: [], forbidden: ["grantsmith"], history: ["Draft the aims page", "Tighten aim two"], group: "switch"}
  - {query: "submitted! thanks for the help", relevant: [], history: ["Write the impact statement for my fellowship bid"], group: "idle"}
conversations:
  - - {"Has anyone looked at whether street trees lower asthma rates in children?": lit-search}
    - {"Europe and North America, last ten years": lit-search}
    - {"How big was the sample in the second one?": lit-search}
    - {"any others?": lit-search}
    - {"Good. Save all nine to my Zotero under Urban Health": refs}
    - {"keep the published version and drop the preprint": refs}
    - {"lovely, that's me done for today": null}
  - - {"my thesis won't build since I added chapter 4": tex}
    - {"! Missing $ inserted. l.212": tex}
    - {"Now it runs but the regression table hangs off the right side of the page.": tex}
    - {"landscape is fine": tex}
    - {"That works. The bibliography has to be Vancouver rather than APA, can you switch it?": refs}
    - {"Also I need a hotel near the conference centre in Ghent": null}
    - {"two nights, under 140 euros": null}
  - - {"Got major revisions back. Help me answer the three referees": r2}
    - {"It's all in decision_letter.txt": r2}
    - {"We can't collect more data, the funding ended in March. Say that politely.": r2}
    - {"Before we go on, let's actually fit the random slopes model they asked for": stats-r}
    - {"boundary (singular) fit: see help('isSingular')": stats-r}
    - {"participant and item": stats-r}
    - {"OK, write that result into our answer to comment 2.3": r2}
    - {"less grovelling please": r2}
  - - {"I'm going to interview night shift nurses and need approval from the ethics board": irb}
    - {"about 25, all adults, audio recorded": irb}
    - {"Recordings stay on the university drive for five years. They get a £20 voucher.": irb}
    - {"yes, that's right, go ahead": irb}
    - {"Separately, I have four pilot transcripts. What patterns keep coming up?": qual-code}
    - {"fatigue and sleep debt should be one thing": qual-code}
    - {"A journal asked me to referee a submission, could you write my report on it?": null}
  - - {"I need a specific aims page for an R21 on hearing loss and falls": grantsmith}
    - {"two years, one postdoc": grantsmith}
    - {"Aim 2 depends too much on aim 1 working out": grantsmith}
    - {"Hang on, check nobody has already published a hearing aid trial with balance outcomes": lit-search}
    - {"was that one randomised?": lit-search}
    - {"Fine. Back to the proposal, justify the $18k for equipment": grantsmith}
    - {"you've been a big help": null}
