# Model-labelled training catalogue.
skills:
  "contract-redline": "Review commercial contracts against our playbook and propose redlines. Use for vendor and customer agreements. Not for NDAs; those go to nda-triage."
  "nda-triage": "Screen non-disclosure agreements and say whether they can be signed as they are. Use when a confidentiality agreement comes in."
  "authority": "Research case law and statutes and write a short memo. Use when a legal question needs supporting authority."
  "cite-check": "Check and format citations in Bluebook style. Use on briefs before filing."
  "dsar": "Handle data subject requests under GDPR and CCPA. Covers identity checks, exemptions and response letters. It does not cover breach notification."
  "docket": "Calculate court deadlines from the rules of procedure. Use when something has been served or an order entered."
  "priv-log": "Review discovery documents for privilege and build the privilege log. Use before a production."
  "tm-clear": "Run trademark clearance searches and assess likelihood of confusion. Use before a new brand is adopted."
  "corp-sec": "Draft board resolutions and written consents. Use when directors or shareholders must formally approve something."
cases:
  - {query: "mark up this MSA", relevant: ["contract-redline"], group: "terse"}
  - {query: "redline the vendor contract", relevant: ["contract-redline"], group: "terse"}
  - {query: "Acme's paper has uncapped indemnity and a three-year auto-renewal. Where should we push back?", relevant: ["contract-redline"], group: "plain"}
  - {query: "Compare this reseller agreement with our playbook and suggest fallback wording.", relevant: ["contract-redline"], group: "plain"}
  - {query: "Review this vendor's NDA before I sign.", relevant: ["nda-triage"], forbidden: ["contract-redline"], group: "excluded"}
  - {query: "mutual NDA, ok to accept?", relevant: ["nda-triage"], group: "terse"}
  - {query: "check this confidentiality agreement", relevant: ["nda-triage"], group: "terse"}
  - {query: "An investor won't share anything until we promise to keep it secret for ten years. Their two-pager is attached.", relevant: ["nda-triage"], group: "plain"}
  - {query: "Sales got a one-way non-disclosure with a residuals clause. Can it be signed?", relevant: ["nda-triage"], group: "plain"}
  - {query: "precedent on liquidated damages", relevant: ["authority"], group: "terse"}
  - {query: "case law on constructive dismissal", relevant: ["authority"], group: "terse"}
  - {query: "Have Delaware courts ever let a buyer walk away over a material adverse change?", relevant: ["authority"], group: "plain"}
  - {query: "Research which limitation statute applies to a latent building defect in Ohio.", relevant: ["authority"], group: "plain"}
  - {query: "id. or supra here?", relevant: ["cite-check"], group: "terse"}
  - {query: "Bluebook these footnotes", relevant: ["cite-check"], group: "terse"}
  - {query: "Go through the motion and make sure each pin page and reporter abbreviation is right.", relevant: ["cite-check"], group: "plain"}
  - {query: "The brief goes in tomorrow and its citations are in three different styles.", relevant: ["cite-check"], group: "plain"}
  - {query: "right to be forgotten email", relevant: ["dsar"], group: "terse"}
  - {query: "respond to a GDPR access request", relevant: ["dsar"], group: "terse"}
  - {query: "A former employee wants a copy of everything we hold about him, Slack messages included.", relevant: ["dsar"], group: "plain"}
  - {query: "A Californian customer asked us to delete her data, but we need the invoices. Draft the response.", relevant: ["dsar"], group: "plain"}
  - {query: "We leaked 4,000 customer records. Prepare the GDPR breach notification for the regulator.", relevant: [], forbidden: ["dsar"], group: "excluded"}
  - {query: "when is our answer due?", relevant: ["docket"], group: "terse"}
  - {query: "calculate the appeal deadline", relevant: ["docket"], group: "terse"}
  - {query: "We got interrogatories by post on 3 May in a federal matter. What's the last day to respond?", relevant: ["docket"], group: "plain"}
  - {query: "The court moved trial to 9 October. Recompute all the pretrial deadlines.", relevant: ["docket"], group: "plain"}
  - {query: "which emails can we withhold?", relevant: ["priv-log"], group: "terse"}
  - {query: "build the privilege log", relevant: ["priv-log"], group: "terse"}
  - {query: "Of these 600 messages, flag the attorney-client ones and any work product before they go to the other side.", relevant: ["priv-log"], group: "plain"}
  - {query: "The CFO forwarded counsel's advice to a consultant. Is it still privileged for this production?", relevant: ["priv-log"], group: "plain"}
  - {query: "is the name Zephyra taken?", relevant: ["tm-clear"], group: "terse"}
  - {query: "trademark search in class 9", relevant: ["tm-clear"], group: "terse"}
  - {query: "Marketing wants to call the drink Solara, but there's a Solera wine on the USPTO register. Problem?", relevant: ["tm-clear"], group: "plain"}
  - {query: "Run clearance on these three brand candidates for the US and EU.", relevant: ["tm-clear"], group: "plain"}
  - {query: "paperwork appointing the new CFO", relevant: ["corp-sec"], group: "terse"}
  - {query: "board resolution for a bank account", relevant: ["corp-sec"], group: "terse"}
  - {query: "We're granting options to six employees and need the sign-off document for the minute book.", relevant: ["corp-sec"], group: "plain"}
  - {query: "Prepare a unanimous written consent approving the Series A.", relevant: ["corp-sec"], group: "plain"}
  - {query: "Two from Globex today: a confidentiality agreement to screen and a SaaS order form to mark up.", relevant: ["nda-triage", "contract-redline"], group: "several"}
  - {query: "Find decisions on forum non conveniens, and tell me when our opposition is due.", relevant: ["authority", "docket"], group: "several"}
  - {query: "Tidy the cites in the reply, then list the documents we're holding back as privileged.", relevant: ["cite-check", "priv-log"], group: "several"}
  - {query: "See whether Northwind is free to use as a mark, and draft the directors' approval of the lease.", relevant: ["tm-clear", "corp-sec"], group: "several"}
  - {query: "A user wants her personal data erased. Also, we were served on Monday, so count our days to answer.", relevant: ["dsar", "docket"], group: "several"}
  - {query: "draft my will", relevant: [], group: "none"}
  - {query: "prepare an H-1B petition", relevant: [], group: "none"}
  - {query: "Write patent claims for our valve design.", relevant: [], group: "none"}
  - {query: "Turn this month's time entries into client invoices.", relevant: [], group: "none"}
  - {query: "book a court reporter", relevant: [], group: "none"}
  - {query: "How many CLE credits have I logged this year?", relevant: [], group: "none"}
  - {query: "write a bio for our new partner", relevant: [], group: "none"}
  - {query: "Reconcile the client trust account with the bank statement.", relevant: [], group: "none"}
  - {query: "and in Texas?", relevant: ["authority"], history: ["Research whether non-competes are enforceable against doctors in Florida"], group: "followup"}
  - {query: "what if it came by email?", relevant: ["docket"], history: ["Check the citations in this motion", "We were served by mail on 2 June. When must we respond?"], group: "followup"}
  - {query: "soften that a bit", relevant: ["contract-redline"], history: ["Review this supply agreement", "Propose a lower liability cap"], group: "followup"}
  - {query: "Can we launch under the name Brightleaf?", relevant: ["tm-clear"], forbidden: ["dsar"], history: ["Draft a reply to this subject access request"], group: "switch"}
  - {query: "My laptop won't connect to the office wifi", relevant: [], forbidden: ["corp-sec"], history: ["Draft a resolution declaring a dividend"], group: "switch"}
  - {query: "Thanks, I'll take it from here.", relevant: [], history: ["Screen this NDA", "Is the term acceptable?"], group: "idle"}
conversations:
  - - {"A prospect sent over their confidentiality agreement. OK to sign?": nda-triage}
    - {"mutual, we'll be sharing pricing and roadmap": nda-triage}
    - {"is the residuals bit a dealbreaker?": nda-triage}
    - {"They've sent the MSA as well now, mark it up": contract-redline}
    - {"we're the vendor, $240k a year": contract-redline}
    - {"We can live with a 2x cap. Uncapped for data claims is a no.": contract-redline}
    - {"thanks, that'll do": null}
  - - {"We were served with a complaint on March 3. When's the answer due?": docket}
    - {"federal, Northern District of Illinois": docket}
    - {"no waiver, personal service": docket}
    - {"Find me cases on whether a website alone gives personal jurisdiction there": authority}
    - {"anything more recent?": authority}
    - {"and what goes against us?": authority}
    - {"Motion's drafted. Make sure the cites are in proper form": cite-check}
    - {"footnotes too": cite-check}
  - - {"An ex-employee wants a copy of everything we hold on her": dsar}
    - {"received 12 May, she's in Ireland": dsar}
    - {"Some of the emails mention other staff. Do we have to hand those over?": dsar}
    - {"ok draft the letter": dsar}
    - {"Separate problem, a laptop with customer records was stolen. Prepare the notice to the regulator": null}
    - {"about 3,000 people": null}
    - {"right, talk tomorrow": null}
  - - {"Product wants to call the new app Fernlight. Is it available?": tm-clear}
    - {"US and EU, classes 9 and 42": tm-clear}
    - {"how worried should I be about the lamp company?": tm-clear}
    - {"Good enough. The directors need to formally approve the rebrand": corp-sec}
    - {"Delaware, no meeting, all five will sign": corp-sec}
    - {"effective July 1": corp-sec}
    - {"Can you fill in my timesheet for this week?": null}
  - - {"Go through batch 6 and flag what we should withhold as attorney-client": priv-log}
    - {"ACME-004100 to 004950": priv-log}
    - {"Counsel was only cc'd on that thread. Does it still count?": priv-log}
    - {"redact rather than withhold": priv-log}
    - {"Also an order came in today giving us 21 days to produce, what date is that?": docket}
    - {"that's a court holiday isn't it?": docket}
    - {"much appreciated": null}
