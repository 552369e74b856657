# Model-labelled training catalogue.
skills:
  "email": "Draft, answer and triage work email in a suitable tone."
  "calendar": "Schedule and rearrange appointments and meetings, and manage availability."
  "minutes": "Turn meeting notes or transcripts into a record of decisions and action items."
  "spreadsheets": "Build, clean and analyse spreadsheets, including formulas, summaries and charts."
  "slides": "Plan and produce presentations with a clear storyline and speaker notes."
  "proofread": "Correct and polish existing text for grammar, clarity and house style."
  "expenses": "Prepare expense claims and check spending against the reimbursement policy."
  "travel": "Plan business trips, including transport, accommodation and itineraries."
  "hiring": "Support recruitment: job adverts, candidate screening, interviews and offers."
  "status-report": "Write periodic progress reports on projects for managers and other stakeholders."
bodies:
  "email": |
    Establish who will read the message, how well the sender knows them and what should happen next.

    ## Drafting
    Put the request or the news in the first two lines. Keep to one subject and give a date for anything you need. Write a subject line that will make sense in a search next month. Mention attachments and copy only people who must act or know.

    ## Awkward messages
    Decline clearly and offer an alternative when there is one. Apologise once, with the remedy. When chasing, restate the request so that nobody has to scroll. Take out sarcasm and blame.

    ## Inbox
    Sort into reply today, delegate, read later and archive. For long threads, answer the latest open question.

    Match the sender's usual greeting and sign-off. Always show the draft and never send it without confirmation.
  "calendar": |
    Collect the required attendees, the length, the deadline and everybody's time zone.

    1. Check free and busy times for required people first.
    2. Offer three slots, each written in the recipient's local time.
    3. Keep within working hours; rotate the inconvenience when regions do not overlap.
    4. Leave ten minutes between calls and travel time between buildings.
    5. Add a room or video link and a one-line purpose to the invitation.

    When two events clash, move the one with fewer people, and keep external commitments where possible. Edit the existing invitation rather than issuing a second one.

    Give recurring series an end date and check public holidays and clock changes. Protect focus blocks and lunch. Before a period of leave, decline or hand over everything that falls inside it, and tell the organisers.
  "minutes": |
    Work from the transcript or notes supplied, and do not fill gaps by guessing.

    ## Layout
    - Title, date, those present and apologies.
    - Decisions, one sentence each.
    - Actions, each with a single owner and a due date.
    - Open questions and anything deferred.
    - A brief account of the discussion, arranged by topic.

    Leave out greetings, tangents and repetition. Distinguish a proposal from an agreement. Where nobody took an action, mark it unassigned and point that out. For formal committees, record the wording of each motion and the count of votes.

    Check figures and dates against the source, since automatic captions often mishear them. Omit remarks made off the record. Carry forward unfinished actions from the previous session, keep the result to one page, and have it ready for attendees to correct within a day.
  "spreadsheets": |
    Ask whether the file lives in Excel or Google Sheets, and work on a copy.

    ## Structure
    Keep raw data, calculations and results on separate tabs. Use one header row, one record per row and no merged cells. Put assumptions in labelled cells instead of typing numbers into formulas.

    ## Cleaning
    Trim spaces, convert text to real numbers and dates, standardise categories and remove duplicates. Count the rows before and after.

    ## Calculating
    Prefer XLOOKUP or INDEX with MATCH for joining lists, SUMIFS for conditional totals and pivot tables for quick breakdowns. Anchor references before filling down. Investigate error values rather than hiding them.

    ## Presenting
    Freeze the header, label units and use conditional colours sparingly. Choose lines for trends and bars for comparisons. Reconcile the grand total with the source and spot-check three rows by hand.
  "slides": |
    Find out the audience, the time allowed and the one thing they should remember.

    1. Outline the argument before opening the template: situation, problem, proposal, request.
    2. Allow roughly two minutes for each slide.
    3. Write every title as a full statement, so that the titles alone tell the story.
    4. Give each slide one idea and, where possible, one picture or chart.
    5. Move detail to the speaker notes or an appendix.

    Use the company master, with text no smaller than twenty points. Align objects, keep colours consistent and avoid decorative animation. Credit the source under any figure.

    When shortening, remove whole slides rather than shrinking the type. End on the decision or next step. Rehearse against a clock, and export a PDF in case the room's equipment cannot open the original file.
  "proofread": |
    Ask whether the author wants only corrections or a fuller edit. Keep their meaning and voice either way.

    ## First pass
    Fix spelling, agreement, tense and punctuation. Look for doubled or missing words and commonly confused pairs.

    ## Second pass
    Split long sentences, prefer active verbs, and replace jargon with everyday words. Cut filler and repeated points. Check that each paragraph follows from the last.

    ## House style
    Use British spelling unless told otherwise, sentence case for headings, and words for numbers below ten. Spell out abbreviations on first use. Keep names, dates and list punctuation consistent throughout.

    Do not change quotations, figures or legal wording; query them in a comment. Return a clean copy together with a marked version, and mention any recurring habit that the author may want to watch for next time.
  "expenses": |
    Gather an itemised receipt for every purchase; a card slip alone is not enough.

    For each line, record the date, merchant, amount, currency, tax, category, cost centre and business purpose. For meals with guests, list who attended and their organisations.

    ## Rules
    - Submit within thirty days.
    - Convert foreign amounts at the rate on the card statement.
    - Claim driving at the standard mileage rate, excluding the ordinary commute.
    - Do not claim a daily allowance for meals that were provided.
    - Fines, minibar items and personal extras are not repaid.
    - A missing receipt needs a signed declaration.

    Match company card charges separately so nothing is paid twice. Flag anything above the limit for the manager's approval. Total the claim by category, attach the images in order, and say when the next payment run falls.
  "travel": |
    Begin with where the traveller must be and when, then work backwards.

    ## Getting there
    Compare door-to-door time as well as price. Prefer rail for journeys under four hours. Allow ninety minutes for international connections and arrive the evening before an early start. Choose changeable fares when plans are uncertain.

    ## Staying
    Pick a hotel within walking distance of the venue, with free cancellation and late check-in.

    ## Paperwork
    Check passport validity, visa or entry authorisation, and insurance against official sources.

    Offer two or three options and get agreement before booking. Produce a single itinerary in local times with confirmation numbers, addresses, transfers and an emergency contact. If a leg is cancelled, secure the replacement first and then adjust the hotel and car. Keep a copy that can be read without a connection.
  "hiring": |
    Agree with the manager what the person must achieve in their first year, then derive at most five requirements.

    ## Advert
    Describe the actual work, the pay range, the location and the stages of the process. Separate essentials from things that can be learned.

    ## Screening
    Judge every application against the same requirements and note the evidence. Ignore age, family circumstances and other protected characteristics.

    ## Interviews
    Ask all candidates the same questions about past behaviour. Keep any exercise under two hours. Panel members fill in their scorecards before conferring.

    ## Closing
    Take references with permission. An offer states the title, salary, start date, conditions and reply deadline. Tell unsuccessful applicants promptly and give finalists a specific reason.

    The hiring manager makes the decision. Store candidate details only in the applicant system and delete them on schedule.
  "status-report": |
    Collect the previous report, the plan and whatever has been finished since.

    Open with an overall rating and one sentence explaining it. Green means on course, amber means at risk with a recovery plan, and red means that help is needed.

    ## Sections
    1. Completed this period, stated as results.
    2. Planned for the next period.
    3. Milestones, with original and current dates.
    4. Budget used against forecast.
    5. Risks and blockers, each with an owner.
    6. Decisions needed from the reader.

    Put bad news near the top and say what is being done about it. Use numbers instead of words such as nearly or soon. Keep the same order each time so that changes stand out. Limit the report to a page; senior readers should get the picture from the first three lines.
cases:
  - {query: "nudge the supplier again, nicely", relevant: ["email"], group: "terse"}
  - {query: "reply saying thanks but no", relevant: ["email"], group: "terse"}
  - {query: "400 unread, help", relevant: ["email"], group: "terse"}
  - {query: "write my OOO message", relevant: ["email"], group: "terse"}
  - {query: "The client sent something pretty rude last night and I need to write back without making it worse.", relevant: ["email"], group: "plain"}
  - {query: "I forgot the attachment and got her title wrong too. What do I send now?", relevant: ["email"], group: "plain"}
  - {query: "I'd like to introduce our designer to a contact at the printers, with both on copy.", relevant: ["email"], group: "plain"}
  - {query: "find 30 min with finance", relevant: ["calendar"], group: "terse"}
  - {query: "double booked at two", relevant: ["calendar"], group: "terse"}
  - {query: "push my 1:1 to Friday", relevant: ["calendar"], group: "terse"}
  - {query: "block mornings for deep work", relevant: ["calendar"], group: "terse"}
  - {query: "We need an hour that isn't awful for London, Denver or Singapore.", relevant: ["calendar"], group: "plain"}
  - {query: "I'm at the dentist Wednesday afternoon, so shift whatever I had then.", relevant: ["calendar"], group: "plain"}
  - {query: "Put a catch-up in every other Tuesday until Christmas and grab a room.", relevant: ["calendar"], group: "plain"}
  - {query: "who agreed to what on this call", relevant: ["minutes"], group: "terse"}
  - {query: "to-dos from the Teams recording", relevant: ["minutes"], group: "terse"}
  - {query: "write up this morning's huddle", relevant: ["minutes"], group: "terse"}
  - {query: "tidy my scribbles from the board session", relevant: ["minutes"], group: "terse"}
  - {query: "We talked for ninety minutes and I have the captions. Pull out what got settled and what's still hanging.", relevant: ["minutes"], group: "plain"}
  - {query: "I was secretary at the committee last night and need the official account, with the votes.", relevant: ["minutes"], group: "plain"}
  - {query: "Here's what I typed while everyone was talking. Make it something the attendees can check and act on.", relevant: ["minutes"], group: "plain"}
  - {query: "vlookup gives #N/A", relevant: ["spreadsheets"], group: "terse"}
  - {query: "pivot sales by region", relevant: ["spreadsheets"], group: "terse"}
  - {query: "split names into two columns", relevant: ["spreadsheets"], group: "terse"}
  - {query: "turn overdue rows red", relevant: ["spreadsheets"], group: "terse"}
  - {query: "I have two customer lists on different tabs and need to see who's on one but not the other.", relevant: ["spreadsheets"], group: "plain"}
  - {query: "When I drag the sum down, the cell with the tax rate moves too and everything goes wrong.", relevant: ["spreadsheets"], group: "plain"}
  - {query: "Excel thinks half my dates are text and won't sort them.", relevant: ["spreadsheets"], group: "plain"}
  - {query: "ten-minute deck on Q2", relevant: ["slides"], group: "terse"}
  - {query: "my PowerPoint is walls of text", relevant: ["slides"], group: "terse"}
  - {query: "halve this deck", relevant: ["slides"], group: "terse"}
  - {query: "talk track for the pitch deck", relevant: ["slides"], group: "terse"}
  - {query: "I'm up in front of the whole company on Thursday and have nothing to put on the screen yet.", relevant: ["slides"], group: "plain"}
  - {query: "Turn this proposal into something I can click through with the client.", relevant: ["slides"], group: "plain"}
  - {query: "My Keynote jumps around and people lose the thread. Reorder it so it builds to the ask.", relevant: ["slides"], group: "plain"}
  - {query: "spot any typos?", relevant: ["proofread"], group: "terse"}
  - {query: "affect or effect here", relevant: ["proofread"], group: "terse"}
  - {query: "make this paragraph less clunky", relevant: ["proofread"], group: "terse"}
  - {query: "fix my commas", relevant: ["proofread"], group: "terse"}
  - {query: "English isn't my first language. Can you make this page sound natural without changing what I say?", relevant: ["proofread"], group: "plain"}
  - {query: "The brochure goes to print at four and I've read it too often to see mistakes.", relevant: ["proofread"], group: "plain"}
  - {query: "Three people wrote this, so it flips between US and UK spelling and past and present.", relevant: ["proofread"], group: "plain"}
  - {query: "lost the taxi receipt", relevant: ["expenses"], group: "terse"}
  - {query: "mileage for last week's site visits", relevant: ["expenses"], group: "terse"}
  - {query: "what's the per diem in Berlin", relevant: ["expenses"], group: "terse"}
  - {query: "code my Amex charges", relevant: ["expenses"], group: "terse"}
  - {query: "I paid for the team dinner on my own card and would like the money back.", relevant: ["expenses"], group: "plain"}
  - {query: "I came home with a wallet full of slips in euros and francs that have to go into Concur.", relevant: ["expenses"], group: "plain"}
  - {query: "Finance bounced my claim because of the hotel bar bill. What am I allowed to put through?", relevant: ["expenses"], group: "plain"}
  - {query: "flights to Chicago, Tuesday to Thursday", relevant: ["travel"], group: "terse"}
  - {query: "somewhere to stay near the expo", relevant: ["travel"], group: "terse"}
  - {query: "train or fly to Paris", relevant: ["travel"], group: "terse"}
  - {query: "visa needed for the Mumbai visit?", relevant: ["travel"], group: "terse"}
  - {query: "I have to be at the Munich office by nine on Monday and at a customer in Milan the next day. Sort out how.", relevant: ["travel"], group: "plain"}
  - {query: "My connection's been cancelled and I'm stuck in Dublin with a workshop in Oslo tomorrow.", relevant: ["travel"], group: "plain"}
  - {query: "Four of us are going to the trade fair. Put the tickets, beds and transfers together on one sheet.", relevant: ["travel"], group: "plain"}
  - {query: "JD for an office manager", relevant: ["hiring"], group: "terse"}
  - {query: "shortlist these CVs", relevant: ["hiring"], group: "terse"}
  - {query: "what to ask a bookkeeper applicant", relevant: ["hiring"], group: "terse"}
  - {query: "offer letter for our top pick", relevant: ["hiring"], group: "terse"}
  - {query: "Our receptionist is leaving and we need to find a replacement by May.", relevant: ["hiring"], group: "plain"}
  - {query: "We saw three finalists and the panel all judged on different things. Give us a fair way to compare.", relevant: ["hiring"], group: "plain"}
  - {query: "The vacancy has been up for a month and only two people applied. What's putting them off?", relevant: ["hiring"], group: "plain"}
  - {query: "weekly update for my boss", relevant: ["status-report"], group: "terse"}
  - {query: "RAG summary for steerco", relevant: ["status-report"], group: "terse"}
  - {query: "done, next, blockers for Friday", relevant: ["status-report"], group: "terse"}
  - {query: "month-end roundup of the office move", relevant: ["status-report"], group: "terse"}
  - {query: "The sponsor wants to know where things stand. We're two weeks late but under budget.", relevant: ["status-report"], group: "plain"}
  - {query: "Here's everything the team closed this fortnight. Make it a page a director will actually read.", relevant: ["status-report"], group: "plain"}
  - {query: "I owe the PMO my usual write-up and we've gone from green to amber.", relevant: ["status-report"], group: "plain"}
  - {query: "segfault in my linked list", relevant: [], group: "none"}
  - {query: "nginx returns 502", relevant: [], group: "none"}
  - {query: "bleed the brakes on a Transit", relevant: [], group: "none"}
  - {query: "sourdough schedule for forty loaves", relevant: [], group: "none"}
  - {query: "EQ a muddy kick drum", relevant: [], group: "none"}
  - {query: "PCR primers for this gene", relevant: [], group: "none"}
  - {query: "boss fight feels too easy", relevant: [], group: "none"}
  - {query: "Our Android app drains the battery when location is on in the background.", relevant: [], group: "none"}
  - {query: "Work out the cable size for a 9 kW shower on an eighteen-metre run.", relevant: [], group: "none"}
  - {query: "The tomatoes in our greenhouse have brown rings on the lower leaves.", relevant: [], group: "none"}
  - {query: "Train a classifier to spot cracked tiles in these photos.", relevant: [], group: "none"}
  - {query: "I coach under-twelves and need passing drills for a wet evening.", relevant: [], group: "none"}
  - {query: "The lathe leaves chatter marks on stainless. What feed and speed should I use?", relevant: [], group: "none"}
  - {query: "Grade this drone footage so that it matches the ground camera.", relevant: [], group: "none"}
  - {query: "Draft a defence to a small claim over a leaking roof we fitted.", relevant: [], group: "none"}
conversations: []
