# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers travel planning, translation or tidying files.
skills:
  docx: "Create, read and edit Word documents. Use whenever a .docx file is the input or the deliverable: reports, letters, templates, tracked changes, comments, headers, page numbers or a table of contents. Also trigger on 'Word doc' or 'redline'. Do not use for PDFs, spreadsheets or Google Docs, or for text that only needs to appear in the chat."
  xlsx: "Build and repair spreadsheets: formulas, pivots, formatting and cleaning messy tables in .xlsx or .csv files."
  pptx: "Make and edit slide decks."
  pdf: "Extract text and tables from PDFs; merge, split, OCR and fill forms."
  gmail: "Search, label, draft and send mail in Gmail."
  google-calendar: "View, create and move Google Calendar events; find free time."
  google-sheets: "Read and write Google Sheets."
  google-drive: "Find, move and share files in Google Drive."
  outlook-mail: "Outlook messages, folders and rules."
  notion-workspace: "Notion pages and databases."
  slack-digest: "Search Slack, catch up on channels and post messages."
  quickbooks: "QuickBooks invoices, bills and reports."
  docusign: "Send and track DocuSign envelopes."
  asana-tasks: "Create and update Asana tasks and projects."
  zotero: "Manage a Zotero library and produce bibliographies."
  airtable: "Airtable bases, views and records."
  power-bi: "Power BI models and DAX measures."
  inbox-triage: "Sort unread mail into reply, delegate, read later and ignore."
  tactful-email: "Word a delicate message: decline, chase, apologise or push back."
  meeting-minutes: "Turn a transcript or rough notes into decisions and actions."
  meeting-prep: "Prepare an agenda and briefing for an upcoming meeting."
  internal-comms: "Staff announcements, status reports and leadership updates."
  proofread: "Correct grammar and improve clarity without changing the meaning."
  exec-summary: "Condense a long document to one page for a decision maker."
  deep-research: "Investigate a question across many sources and report with citations. Use when the user says 'look into', 'what does the evidence say', 'find out everything about' or needs a market, policy or literature overview. Weighs source quality and states what remains uncertain. Not for simple facts that a single look-up would answer."
  fact-check: "Verify the claims and figures in a draft against their sources."
  reconcile: "Match bank statements to the ledger and explain the differences."
  month-end: "Run the monthly close: accruals, prepayments and journals."
  variance-analysis: "Explain budget against actuals."
  cash-forecast: "Project cash flow and runway under different scenarios."
  expense-report: "Turn receipts into an expense claim and check it against policy."
  contract-review: "Read an agreement and flag risky or unusual terms. Not legal advice."
  vendor-compare: "Score suppliers and quotes side by side."
  sop-writer: "Document a process or policy so that anyone can follow it."
  hiring-kit: "Job descriptions, interview questions and scorecards."
  performance-feedback: "Write fair, specific staff reviews."
  grant-writer: "Funding applications and reports to funders."
  survey-design: "Write unbiased questionnaires."
  chart-maker: "Choose and draw a clear chart for data."
  weekly-review: "Review commitments and set priorities for the week."
  privacy-requests: "Handle data access and erasure requests."
  docker-compose: "Multi-container development environments."
  godot-scripts: "GDScript for Godot games."
  graphql-schema: "Design GraphQL types and resolvers."
sessions:
  - - ["back from leave, 340 unread in gmail. what actually needs me", [inbox-triage, gmail], []]
    - ["newsletters can all go", [], [gmail, inbox-triage]]
    - ["whats the landlord one about", [], [gmail]]
    - ["i need to say no to the conference people without burning the bridge, ive said no twice already", [tactful-email], [gmail]]
    - ["bit warmer", [], [tactful-email]]
    - ["thats fine", [], []]
    - ["find 45 min with finance on my calendar this week, not before 10", [google-calendar], []]
    - ["the thursday one", [], [google-calendar]]
  - - ["bank says 84,210.55 and the books say 83,960.55 for november. both exports are in the folder", [reconcile], [xlsx]]
    - ["oh the deposit for the hall", [], [reconcile]]
    - ["enter it in quickbooks against room hire", [quickbooks], []]
    - ["the 28th", [], []]
    - ["what else do i need to book before i can close the month, insurance was paid for the year", [month-end], [quickbooks]]
    - ["4800", [], []]
    - ["so 400 a month", [], []]
    - ["ok ill do the rest tomorrow", [], []]
  - - ["my downloads folder is a disaster, sort it out", [], []]
    - ["by year then type", [], []]
    - ["pdfs and spreadsheets can stay together", [], []]
    - ["dont delete anything", [], []]
    - ["how many duplicates", [], []]
    - ["ok those can go", [], []]
    - ["where did the contract end up", [], []]
    - ["combine the three scans in there into one pdf and make it searchable", [pdf], []]
    - ["call it lease signed", [], []]
  - - ["cleaning company sent their agreement, anything in there i should worry about", [contract-review], [pdf, docx]]
    - ["we're the customer", [], [contract-review]]
    - ["3 years auto renew, cheeky", [], []]
    - ["put our changes in the word file as tracked changes", [docx], [contract-review]]
    - ["60 days", [], []]
    - ["they accepted!", [], []]
    - ["send it by docusign, director signs first", [docusign], []]
    - ["what date is 60 days before 1 march", [], []]
  - - ["notes from today:\n- roof quote too high, get 2 more (facilities)\n- agreed move gala to june\n- budget?? come back to it\n- volunteers policy approved\nmake these presentable for the trustees", [meeting-minutes], []]
    - ["5 attended, 1 apology", [], [meeting-minutes]]
    - ["no names just roles", [], []]
    - ["put the actions in asana, due in 2 weeks", [asana-tasks], []]
    - ["the roof one is mine", [], [asana-tasks]]
    - ["three quotes are in now, which is best value? they all include different things", [vendor-compare], [pdf]]
    - ["warranty matters most", [], [vendor-compare]]
    - ["thought so", [], []]
  - - ["we're 22k over on programmes and the board will ask why", [variance-analysis], [xlsx]]
    - ["the second tab", [], []]
    - ["if the council money comes 3 months late do we run out?", [cash-forecast], []]
    - ["payroll is the 25th", [], [cash-forecast]]
    - ["hm. tight", [], []]
    - ["show that as a picture, both cases", [chart-maker], [cash-forecast]]
    - ["not red", [], [chart-maker]]
    - ["six slides for the board out of all this", [pptx], [exec-summary]]
    - ["meeting is the 19th not the 9th", [], [pptx]]
    - ["lovely", [], []]
  - - ["need to get to lyon for the 14th, train or fly", [], []]
    - ["from london", [], []]
    - ["two nights near the venue", [], []]
    - ["how do i ask for a receipt in french", [], []]
    - ["do i need an adapter", [], []]
    - ["its already in my calendar", [], []]
    - ["im back. photos of all the receipts are in trip/, do my claim", [expense-report], [xlsx, pdf]]
    - ["the wine was personal", [], [expense-report]]
    - ["whats that in pounds", [], []]
  - - ["look into whether four day weeks work for small charities, proper sources please", [deep-research], []]
    - ["uk mainly", [], [deep-research]]
    - ["interesting", [], []]
    - ["director wont read 9 pages. one page, recommendation first", [exec-summary], []]
    - ["add the sources to zotero and give me a harvard list", [zotero], []]
    - ["i want to ask staff what they think without leading them, 8 questions or so", [survey-design], []]
    - ["anonymous", [], [survey-design]]
    - ["swap 2 and 3", [], []]
    - ["ill send it monday", [], []]
  - - ["the vlookup in donors.xlsx gives #N/A for half the rows even though the ids are there", [xlsx], []]
    - ["spaces!! of course", [], []]
    - ["add a pivot by month and campaign", [xlsx], []]
    - ["which month was best", [], [xlsx]]
    - ["that was the radio appeal", [], []]
    - ["copy the totals to the shared google sheet, Income tab", [google-sheets], []]
    - ["is it donor or doner", [], []]
    - ["ha ok", [], []]
  - - ["we're hiring a part time bookkeeper, need the ad and what to ask them", [hiring-kit], []]
    - ["21 hours, hybrid", [], [hiring-kit]]
    - ["add that they must know quickbooks and excel", [], [hiring-kit]]
    - ["whats 32k pro rata on a 35 hour week", [], []]
    - ["closing date end of jan", [], []]
    - ["write down how we pay suppliers step by step so they can do it without me", [sop-writer], []]
    - ["over 500 needs two approvals", [], [sop-writer]]
    - ["put it in notion under Finance", [notion-workspace], []]
  - - ["seating for the dinner, 46 people tables of 8", [], []]
    - ["keep the two auditors apart from the treasurer lol", [], []]
    - ["7 vegetarian", [], []]
    - ["how many bottles of wine is that roughly", [], []]
    - ["ideas for a quiz round", [], []]
    - ["easier", [], []]
    - ["no slides, ill just read them out", [], []]
    - ["answers on a separate list", [], []]
  - - ["lottery fund application is due friday, 500 words on need and 500 on outcomes for the youth project", [grant-writer], []]
    - ["120 young people a year", [], [grant-writer]]
    - ["say young people never kids", [], []]
    - ["are those stats in paragraph 2 really right? check each one", [fact-check], [deep-research]]
    - ["use the newer figure", [], []]
    - ["word count", [], []]
    - ["last pass for typos and clunky bits", [proofread], []]
    - ["submitted!!", [], []]
  - - ["what did i miss in slack since tuesday", [slack-digest], []]
    - ["skip #random", [], [slack-digest]]
    - ["i have way too much on. help me work out what matters this week and what can slip", [weekly-review], [asana-tasks, google-calendar]]
    - ["the audit cant move", [], [weekly-review]]
    - ["fair", [], []]
    - ["tell all staff the office is shut 3 days for the roof, wfh, post gets redirected", [internal-comms], [slack-digest]]
    - ["12th to 14th", [], []]
    - ["ill post it", [], []]
  - - ["Dear Sir or Madam, under Article 15 I request a copy of all personal data you hold about me, including emails.\n\nnever had one of these, what do i do", [privacy-requests], []]
    - ["former volunteer", [], [privacy-requests]]
    - ["arrived on the 3rd", [], [privacy-requests]]
    - ["search drive for the volunteer folders and tell me who theyre shared with", [google-drive], [privacy-requests]]
    - ["oh dear", [], []]
    - ["ill speak to the director first", [], []]
    - ["what does redact mean exactly", [], []]
    - ["right", [], []]
  - - ["translate this sign into polish and ukrainian: please return your visitor badge to reception", [], []]
    - ["polite form", [], []]
    - ["another one for the meeting room, please leave it as you found it", [], []]
    - ["whats half of A4 called", [], []]
    - ["printer says offline but its on", [], []]
    - ["mac", [], []]
    - ["that did it", [], []]
    - ["how many sheets in a ream", [], []]
  - - ["seeing our biggest funder tomorrow, first time since their new head started. what should i cover and have ready", [meeting-prep], []]
    - ["half an hour", [], [meeting-prep]]
    - ["we already sent the report so no need to summarise it", [], []]
    - ["is it rude to bring a colleague", [], []]
    - ["also appraisal for my assistant is due. brilliant with people, misses deadlines. help me write it fairly", [performance-feedback], []]
    - ["twice, the newsletter and the payroll forms", [], [performance-feedback]]
    - ["that sounds like me, good", [], []]
  - - ["outlook rule so anything with invoice in the subject goes to the Bills folder", [outlook-mail], []]
    - ["leave them unread", [], [outlook-mail]]
    - ["whats the vat in 1,380 gross", [], []]
    - ["20", [], []]
    - ["does net 30 count weekends", [], []]
    - ["so theyre 6 weeks late. third reminder, firm but we want to keep them", [tactful-email], []]
    - ["dont mention interest yet", [], [tactful-email]]
    - ["they paid, never mind", [], []]
  - - ["so um I've got the leaving do on Friday and I need a few words for the card she's been here eleven years ran the front desk knows everybody and always fixed the calendar when we double booked the rooms", [], []]
    - ["less soppy", [], []]
    - ["we collected 185, gift ideas? she gardens", [], []]
    - ["the second", [], []]
    - ["whats left over if its 149", [], []]
    - ["cake then", [], []]
    - ["for 25", [], []]
    - ["thanks youre a star", [], []]
  - - ["in the airtable volunteers base make a view of everyone whose background check expires in 60 days", [airtable], []]
    - ["active only", [], [airtable]]
    - ["more than i thought", [], []]
    - ["at 18 each whats that going to cost", [], []]
    - ["its in the budget already", [], []]
    - ["the power bi year to date measure resets in january but our year starts in april", [power-bi], []]
    - ["where do i paste that", [], [power-bi]]
    - ["got it", [], []]
  - - ["rename the event photos to gala-001 and so on", [], []]
    - ["in the order they were taken", [], []]
    - ["make them small enough to email", [], []]
    - ["keep the originals", [], []]
    - ["number 14 is sideways", [], []]
    - ["zip them", [], []]
    - ["how big is it", [], []]
    - ["fine ill put it on drive myself", [], []]
  - - ["whats the difference between notion and asana, in a sentence", [], [vendor-compare]]
    - ["we'll stay as we are", [], []]
    - ["another word for stakeholder", [], []]
    - ["how many working days in february", [], []]
    - ["and 90 minutes as a decimal for my timesheet", [], []]
    - ["start a stationery list: toner, envelopes, wall calendar", [], []]
    - ["add receipt books", [], []]
    - ["read it back", [], []]
  - - ["need a name for the staff newsletter", [], []]
    - ["no puns", [], []]
    - ["ok one pun", [], []]
    - ["going with Noticeboard", [], []]
    - ["make a folder for it with one subfolder per month", [], []]
    - ["numbers first so they sort", [], []]
    - ["move the old minutes out of there, they belong in Governance", [], []]
    - ["all done for today", [], []]
  - - ["make a lunch cover rota for reception, five of us", [], []]
    - ["just here in the chat", [], []]
    - ["12 to 1", [], []]
    - ["i cant do wednesdays, thats the budget meeting", [], []]
    - ["rotate it every week", [], []]
    - ["no you put me on wednesday again", [], []]
