# Model-labelled training catalogue.
skills:
  "triage": "Categorise, prioritise and route incoming tickets."
  "defuse": "Write replies to angry customers. Not for legal threats, which go to counsel."
  "kb": "Write and update help centre articles."
  "eng-handoff": "Escalate bugs to engineering with reproduction steps."
  "credits": "Explain charges and issue billing credits."
  "lockout": "Verify identity and restore access to locked accounts."
  "statuspage": "Post outage updates for customers."
  "pulse": "Report on CSAT, response times and ticket volume. Should not be used to grade individual agents."
cases:
  - {query: "sort the overnight Zendesk queue", relevant: ["triage"], group: "terse"}
  - {query: "prioritise these tickets", relevant: ["triage"], group: "terse"}
  - {query: "There are 140 unassigned conversations from the weekend. Which are urgent, and who should get each?", relevant: ["triage"], group: "plain"}
  - {query: "Tag this ticket and route it to the right team.", relevant: ["triage"], group: "plain"}
  - {query: "he's furious, what do I say", relevant: ["defuse"], group: "terse"}
  - {query: "reply to this angry email", relevant: ["defuse"], group: "terse"}
  - {query: "She's been passed between four agents and is now writing in capitals. Help me apologise properly.", relevant: ["defuse"], group: "plain"}
  - {query: "A customer is livid that we missed his wedding date. Draft a reply that doesn't sound canned.", relevant: ["defuse"], group: "plain"}
  - {query: "This angry customer says he is suing us. Respond to his solicitor's legal threat.", relevant: [], forbidden: ["defuse"], group: "excluded"}
  - {query: "FAQ entry on exporting", relevant: ["kb"], group: "terse"}
  - {query: "update the help centre article", relevant: ["kb"], group: "terse"}
  - {query: "We get asked how to add a teammate ten times a day. Write a self-serve page we can link to.", relevant: ["kb"], group: "plain"}
  - {query: "The settings menu moved, so the steps in our three setup articles are wrong.", relevant: ["kb"], group: "plain"}
  - {query: "file a Jira for this", relevant: ["eng-handoff"], group: "terse"}
  - {query: "escalate this bug", relevant: ["eng-handoff"], group: "terse"}
  - {query: "Three accounts see a blank page when exporting in Safari. Write it up so the devs can act on it.", relevant: ["eng-handoff"], group: "plain"}
  - {query: "Turn this chat into reproduction steps for engineering, with expected and actual results.", relevant: ["eng-handoff"], group: "plain"}
  - {query: "she was double billed", relevant: ["credits"], group: "terse"}
  - {query: "issue a goodwill credit", relevant: ["credits"], group: "terse"}
  - {query: "He upgraded mid-month and doesn't understand why he paid 63.40 instead of 49.", relevant: ["credits"], group: "plain"}
  - {query: "Explain the extra seat charge on this account and credit it if it was our mistake.", relevant: ["credits"], group: "plain"}
  - {query: "user lost their 2FA phone", relevant: ["lockout"], group: "terse"}
  - {query: "unlock this account", relevant: ["lockout"], group: "terse"}
  - {query: "The only admin at Birchwood has left and nobody there can sign in.", relevant: ["lockout"], group: "plain"}
  - {query: "What do I need to verify before restoring access for someone whose old email is gone?", relevant: ["lockout"], group: "plain"}
  - {query: "tell everyone we're down", relevant: ["statuspage"], group: "terse"}
  - {query: "post an outage update", relevant: ["statuspage"], group: "terse"}
  - {query: "The API has thrown errors for twenty minutes and we don't know why yet. We need a public notice.", relevant: ["statuspage"], group: "plain"}
  - {query: "Mark the outage as resolved and say delayed messages are being delivered.", relevant: ["statuspage"], group: "plain"}
  - {query: "did we meet SLA last week?", relevant: ["pulse"], group: "terse"}
  - {query: "CSAT report for May", relevant: ["pulse"], group: "terse"}
  - {query: "My director wants to know whether people wait longer and are less happy than last quarter.", relevant: ["pulse"], group: "plain"}
  - {query: "Chart ticket volume and first response time by channel.", relevant: ["pulse"], group: "plain"}
  - {query: "Grade Kevin's last ten tickets for his individual agent scorecard.", relevant: [], forbidden: ["pulse"], group: "excluded"}
  - {query: "Put up a notice that uploads are failing, and raise it with the developers.", relevant: ["statuspage", "eng-handoff"], group: "several"}
  - {query: "Calm this guy down, and knock a month off his bill.", relevant: ["defuse", "credits"], group: "several"}
  - {query: "Assign the new tickets, then send me last week's satisfaction numbers.", relevant: ["triage", "pulse"], group: "several"}
  - {query: "Get this customer back into her account, and write a how-to on changing time zones.", relevant: ["lockout", "kb"], group: "several"}
  - {query: "Refresh the SSO help page. Also, why was Orion charged twice?", relevant: ["kb", "credits"], group: "several"}
  - {query: "build the holiday shift rota", relevant: [], group: "none"}
  - {query: "my headset mic is crackling", relevant: [], group: "none"}
  - {query: "Compare Intercom and Freshdesk pricing for fifteen seats.", relevant: [], group: "none"}
  - {query: "Write interview questions for a team lead.", relevant: [], group: "none"}
  - {query: "set up the phone menu", relevant: [], group: "none"}
  - {query: "Fill in this prospect's security questionnaire.", relevant: [], group: "none"}
  - {query: "draft a cold sales email", relevant: [], group: "none"}
  - {query: "Plan a first-week training schedule for two new hires.", relevant: [], group: "none"}
  - {query: "and the month before?", relevant: ["pulse"], history: ["What was our CSAT in August?"], group: "followup"}
  - {query: "less grovelling", relevant: ["defuse"], history: ["Route these five tickets", "Write back to the one who's shouting about the delay"], group: "followup"}
  - {query: "say it's fixed now", relevant: ["statuspage"], history: ["Post that logins are failing", "Add that we've found the cause"], group: "followup"}
  - {query: "A customer's authenticator codes are rejected and she can't get in", relevant: ["lockout"], forbidden: ["kb"], history: ["Write an article on CSV imports"], group: "switch"}
  - {query: "How do I book annual leave?", relevant: [], forbidden: ["credits"], history: ["Credit this account 20 dollars"], group: "switch"}
  - {query: "cheers, that's my shift done", relevant: [], history: ["Escalate the sync bug", "Add the browser version"], group: "idle"}
conversations:
  - - {"There are 140 new tickets from the weekend, sort them out": triage}
    - {"enterprise accounts first": triage}
    - {"Why is 8812 low? They say they can't export anything.": triage}
    - {"That one's a real bug, write it up for the devs": eng-handoff}
    - {"Firefox 128, only with more than 10k rows": eng-handoff}
    - {"attach export_error.har as well": eng-handoff}
    - {"thanks, off to lunch": null}
  - - {"Customer is livid that we missed her onboarding call twice. What do I say?": defuse}
    - {"It was our fault both times. We can do Tuesday at 10.": defuse}
    - {"sounds robotic, warmer please": defuse}
    - {"Let's also put a free month on her account": credits}
    - {"A-20931, Team plan": credits}
    - {"yes, $79": credits}
    - {"She's now had a solicitor send a letter before action. Draft our legal response": null}
    - {"they gave us 14 days": null}
  - - {"Dashboard is down for everyone, we need a public notice up": statuspage}
    - {"since 09:42 UTC, API is unaffected": statuspage}
    - {"don't name the vendor": statuspage}
    - {"Fix is out, change it to monitoring": statuspage}
    - {"How many extra tickets did we get compared with a normal Wednesday?": pulse}
    - {"split by chat and email": pulse}
    - {"phew, glad that's over": null}
  - - {"User lost his phone and can't get past two-factor": lockout}
    - {"no backup codes": lockout}
    - {"He gave the last invoice number and the billing postcode. Is that enough?": lockout}
    - {"ok send the link": lockout}
    - {"We get this daily. Can we have a self-serve article on it?": kb}
    - {"the menu is called Security now, not Privacy": kb}
    - {"publish it": kb}
  - - {"How did satisfaction look in Q3?": pulse}
    - {"against Q2": pulse}
    - {"what's behind the August dip?": pulse}
    - {"Right, then the page explaining proration needs a rewrite": kb}
    - {"add a worked example with five seats": kb}
    - {"Can you make the December shift rota too?": null}
    - {"seven people, nobody works both holidays": null}
