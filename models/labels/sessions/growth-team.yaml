# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers translation, slide decks or general spreadsheet work.
skills:
  hubspot-crm: "Search and update HubSpot contacts, deals, lists and workflows."
  salesforce-soql: "Query Salesforce and build reports on accounts and opportunities."
  zendesk: "Zendesk tickets, macros, triggers and views."
  intercom: "Intercom conversations, tags and in-app messages."
  klaviyo-flows: "Build Klaviyo flows, segments and campaigns."
  google-ads: "Google Ads campaigns, keywords, bids and search term reports."
  meta-ads: "Manage Facebook and Instagram ad sets, audiences and budgets."
  ga4-reports: "Pull and interpret Google Analytics 4 data."
  ahrefs: "Keyword and backlink data from Ahrefs."
  webflow-cms: "Edit and publish Webflow pages and collection items."
  apollo-prospecting: "Find and enrich leads in Apollo."
  gong-calls: "Search Gong recordings and transcripts."
  canva: "Create and resize designs in Canva."
  zapier: "Connect apps with Zaps."
  stripe-support: "Look up Stripe customers and invoices; issue refunds and coupons."
  copywriting: "When the user wants to write or rewrite marketing copy for a homepage, landing page, pricing page or feature page. Also use when they say 'headline', 'hero', 'tagline', 'make this more compelling' or 'this doesn't sell it'. For email see email-sequence or cold-outreach; for tightening existing text without changing the message see copy-editing."
  copy-editing: "Tighten and proofread a draft, and strip out machine-sounding phrases."
  page-cro: "Work out why a page or signup form does not convert and what to change."
  ab-testing: "Design experiments, size samples and read the results."
  seo-audit: "Diagnose ranking and indexing problems on a site."
  content-strategy: "Choose topics and build an editorial calendar."
  blog-writer: "Research and draft long-form articles."
  social-posts: "Posts and threads for social networks."
  email-sequence: "Write lifecycle emails: welcome, nurture, trial and win-back."
  cold-outreach: "First-touch sales emails and follow-ups to people who do not know you."
  ad-creative: "Ad headlines, hooks and variations."
  launch-plan: "Plan a product or feature launch across channels."
  positioning: "Define the ideal customer, the category and the core message."
  pricing-strategy: "Tiers, value metrics and price changes."
  battlecards: "Research competitors and arm sales against them."
  call-prep: "Brief a seller on an account before a meeting."
  pipeline-review: "Assess deal health and forecast the quarter."
  rfp-response: "Answer RFPs and vendor questionnaires from approved material."
  case-study: "Turn a customer interview into a success story."
  support-reply: "Draft a response to a customer. Use when the user pastes a complaint, question, refund demand or angry review, with or without instructions, or asks 'what do I tell them'. Acknowledges the problem, gives the next step, matches the tone to the situation and never promises dates, features or money that have not been approved."
  kb-article: "Write help centre articles."
  escalate-bug: "Package a customer problem for engineering with steps and impact."
  voice-of-customer: "Find themes in tickets, reviews, surveys and interviews."
  churn-prevention: "Spot at-risk accounts; design cancel flows and save offers."
  referral-program: "Design referral and affiliate schemes."
  press-release: "Announcements and pitches for journalists."
  rust-ownership: "Resolve borrow checker errors."
  kernel-modules: "Write Linux device drivers."
  protein-folding: "Predict and inspect protein structures."
sessions:
  - - ["the scheduling page gets 9k visits a month and like 40 signups. whats wrong with it", [page-cro], [copywriting]]
    - ["example.org/scheduling", [], [page-cro]]
    - ["ya the top is weak. give me a new hero and subhead, audience is clinic managers", [copywriting], [page-cro]]
    - ["3rd one", [], []]
    - ["we cant say guaranteed", [], [copywriting]]
    - ["how long would we need to run old vs new to trust it", [ab-testing], []]
    - ["ugh thats forever", [], []]
    - ["just put it live in webflow", [webflow-cms], []]
    - ["i see it, thanks", [], []]
  - - ["This is the THIRD time I have been charged after cancelling. If it isn't sorted today I am going to my bank.", [support-reply], [stripe-support]]
    - ["check in stripe if thats true, customer id is on the ticket", [stripe-support], []]
    - ["oh no. ok refund all three", [stripe-support], []]
    - ["say 5-10 days", [], [support-reply]]
    - ["ill send it myself", [], []]
    - ["this is the 4th one this month, write it up for the devs so they take it seriously", [escalate-bug], []]
    - ["all on annual i think", [], [escalate-bug]]
    - ["whats the total we refunded", [], []]
  - - ["find me 50 ops directors at dental groups w 5+ locations in apollo", [apollo-prospecting], []]
    - ["uk and ireland", [], [apollo-prospecting]]
    - ["drop the ones with no title", [], []]
    - ["write a first email and two bumps, theyve never heard of us", [cold-outreach], []]
    - ["no 'hope this finds you well'", [], [cold-outreach]]
    - ["load them into hubspot as a list, skip existing contacts", [hubspot-crm], []]
    - ["Dental Q1", [], []]
    - ["how many got skipped", [], []]
  - - ["rename the files in exports/ so they start with the date", [], []]
    - ["the google ads ones go in their own folder", [], []]
    - ["delete anything from before 2023", [], []]
    - ["wait not the contracts", [], []]
    - ["merge the two webinar csvs", [], []]
    - ["dedupe on email", [], []]
    - ["split name into first and last", [], []]
    - ["how many rows", [], []]
    - ["ok open it", [], []]
  - - ["organic dropped by a third since the redesign and a bunch of pages arent on google anymore", [seo-audit], [ga4-reports, ahrefs]]
    - ["around oct 10", [], [seo-audit]]
    - ["ill send the redirects to the agency", [], []]
    - ["what does ahrefs show competitors ranking for that we dont", [ahrefs], [content-strategy, battlecards]]
    - ["ignore branded", [], [ahrefs]]
    - ["ok what should we publish for the next 3 months, we can manage one a week", [content-strategy], []]
    - ["nothing the week of easter", [], []]
    - ["draft the no-shows one, 1500 words", [blog-writer], []]
    - ["save it in drafts", [], []]
  - - ["call with the physio chain in 20 min, what do i need to know", [call-prep], [hubspot-crm, gong-calls]]
    - ["what did they say about price last time, its in gong", [gong-calls], [call-prep]]
    - ["theyre also looking at the big incumbent. where do we win and what do i say when they bring up integrations", [battlecards], [call-prep]]
    - ["shorter i cant read all that", [], []]
    - ["went well!", [], []]
    - ["move the deal to proposal in hubspot, 18k, close end of feb", [hubspot-crm], []]
    - ["whats 18k with 12% off", [], []]
    - ["make me 5 slides for their board", [], []]
  - - ["waitlists ships on the 14th, i have nothing. what goes out where and when", [launch-plan], []]
    - ["no budget", [], [launch-plan]]
    - ["now its the 21st, shift it all", [], [launch-plan]]
    - ["3 linkedin posts for that week", [social-posts], []]
    - ["reads like a robot wrote it, fix", [copy-editing], [social-posts]]
    - ["much better", [], []]
    - ["same in spanish", [], []]
    - ["and a help page on how to switch it on", [kb-article], []]
    - ["its under Settings > Bookings", [], [kb-article]]
    - ["ill add screenshots", [], []]
  - - ["people sign up for the trial and vanish. write what we should send them over the 14 days", [email-sequence], [churn-prevention]]
    - ["the key thing is importing their calendar", [], [email-sequence]]
    - ["cut number 4", [], []]
    - ["sign it from the team", [], []]
    - ["build it in klaviyo, exit when they pay", [klaviyo-flows], []]
    - ["leave as draft", [], [klaviyo-flows]]
    - ["what was the subject of the second one", [], []]
  - - ["600 nps comments in this file, what are people actually saying", [voice-of-customer], []]
    - ["only the detractors", [], [voice-of-customer]]
    - ["as percentages", [], []]
    - ["not surprised", [], []]
    - ["right now cancelling is one click and we dont even ask why. what should happen instead", [churn-prevention], []]
    - ["pause yes discount no", [], [churn-prevention]]
    - ["put that in a file for product", [], []]
    - ["pricing is not up for discussion so remove that bullet", [], []]
  - - ["which search terms burned money in google ads last month with zero conversions", [google-ads], []]
    - ["lol 'free'", [], []]
    - ["add them as negatives", [google-ads], []]
    - ["need 10 fresh headlines, 30 chars max", [ad-creative], [google-ads]]
    - ["2 5 and 9", [], []]
    - ["is the last one under the limit", [], []]
    - ["meta is handled by the agency, leave it", [], []]
    - ["in ga4 how did paid compare with organic for signups", [ga4-reports], []]
    - ["put that in a table", [], []]
  - - ["make a list of the tools we pay for with renewal dates, its all in notes.txt", [], []]
    - ["zendesk is march, canva is monthly", [], []]
    - ["we cancelled intercom", [], []]
    - ["add an owner column", [], []]
    - ["sort by cost", [], []]
    - ["yearly total?", [], []]
    - ["in pounds", [], []]
    - ["wow ok", [], []]
  - - ["are we going to hit the quarter? which deals are kidding themselves", [pipeline-review], [salesforce-soql, hubspot-crm]]
    - ["target is 420", [], [pipeline-review]]
    - ["enterprise is in salesforce, pull open opps with no activity in 30 days", [salesforce-soql], [pipeline-review]]
    - ["group by rep", [], [salesforce-soql]]
    - ["that one signed this morning actually", [], []]
    - ["the hospital sent a 90 question vendor form due friday, fill what you can from last years", [rfp-response], []]
    - ["mark the unsure ones yellow", [], [rfp-response]]
    - ["how many left for me", [], []]
  - - ["zendesk: anything with refund or chargeback in it should go to the billing group as high", [zendesk], []]
    - ["new tickets only", [], [zendesk]]
    - ["yes turn it on", [], []]
    - ["make the support rota for january, 4 people, nobody does two weekends in a row", [], []]
    - ["just use A B C D", [], []]
    - ["C is off the first week", [], []]
    - ["is it even", [], []]
    - ["customer asks if we'll ever do sms in canada. we wont. how do i say it nicely", [support-reply], []]
    - ["sent", [], []]
  - - ["every one of us describes the product differently. who is it really for and why us", [positioning], []]
    - ["best customers are 3-10 locations, outgrew paper", [], [positioning]]
    - ["yes thats it exactly", [], []]
    - ["should we be charging per location rather than per seat then", [pricing-strategy], []]
    - ["29 59 and 99 today", [], [pricing-strategy]]
    - ["let me sleep on it", [], []]
    - ["save this somewhere", [], []]
    - ["what did you call the file", [], []]
  - - ["transcript from the vet clinic chat attached, make it a customer story with the numbers up top", [case-study], []]
    - ["they dont want revenue mentioned", [], [case-study]]
    - ["its 31% not 13", [], []]
    - ["square and story size quote cards in canva w our brand kit", [canva], []]
    - ["the green one", [], [canva]]
    - ["they approved it", [], []]
    - ["move it to the published folder", [], []]
    - ["happy ones like them keep sending us friends, we should reward that somehow. design something", [referral-program], []]
    - ["credit not cash", [], [referral-program]]
  - - ["packing list for the trade show booth", [], []]
    - ["2 people 3 days", [], []]
    - ["add the printed case studies and the pricing sheets", [], []]
    - ["we have a banner already", [], []]
    - ["checkboxes", [], []]
    - ["what time is 2pm chicago in london", [], []]
    - ["qr code that goes to example.org/demo", [], []]
    - ["png, bigger", [], []]
    - ["perfect ty", [], []]
  - - ["when someone fills the demo form i want a zap that pings the sales channel and adds a row to the sheet", [zapier], []]
    - ["only 10+ staff", [], [zapier]]
    - ["test came thru", [], []]
    - ["the footer still has last year on our email template, its the html file here", [], []]
    - ["and the old office address", [], []]
    - ["take out the twitter icon", [], []]
    - ["nothing else, the copy is signed off", [], []]
  - - ["we closed the series A, need the announcement for journalists, embargo till the 9th", [press-release], [launch-plan]]
    - ["8 million", [], []]
    - ["leave a gap for the investor quote", [], [press-release]]
    - ["word count?", [], []]
    - ["proofread the founders version too, pasted in draft2.md, keep her voice", [copy-editing], []]
    - ["accept all", [], []]
    - ["zip it with the logos", [], []]
    - ["thats it", [], []]
  - - ["um can you work out commission for me so its eight percent up to quota and twelve above and I did a hundred and forty on a quota of one twenty but one deal of ten got clawed back from last quarter", [], []]
    - ["thousands yes", [], []]
    - ["show the working", [], []]
    - ["payroll got a different number", [], []]
    - ["oh they took it off the top", [], []]
    - ["make it a formula i can reuse", [], []]
    - ["never mind the clawback part", [], []]
    - ["cheers", [], []]
  - - ["add utm tags to these 6 links, source newsletter", [], []]
    - ["campaign is jan_update", [], []]
    - ["all lowercase", [], []]
    - ["the blog one has two question marks now", [], []]
    - ["what does CPM stand for again", [], []]
    - ["our instagram retargeting is at frequency 9, cut the budget in half and exclude current customers", [meta-ads], []]
    - ["yes confirm", [], [meta-ads]]
    - ["remind me what it was before", [], []]
  - - ["agenda for the team offsite, half a day", [], []]
    - ["20 min on the launch, 20 on churn, rest is hiring", [], []]
    - ["start 9:30", [], []]
    - ["add a break", [], []]
    - ["new starter needs logins, list them: hubspot, gong, zendesk, the wiki", [], []]
    - ["IT will create them, i just need the list", [], []]
    - ["add laptop", [], []]
    - ["plain text", [], []]
  - - ["tag this weeks intercom chats that mention the outage and tell me how many", [intercom], [voice-of-customer]]
    - ["outage-dec", [], []]
    - ["fewer than i feared", [], []]
    - ["ive already replied to all of them", [], []]
    - ["add the number to my weekly notes", [], []]
    - ["under support", [], []]
    - ["what did i put last week", [], []]
    - ["ok bye", [], []]
  - - ["pick 3 random winners from giveaway.csv", [], []]
    - ["exclude staff", [], []]
    - ["and 2 backups", [], []]
    - ["what countries are they in", [], []]
    - ["we cant ship there, next one", [], []]
    - ["note down how we drew it in case anyone asks", [], []]
    - ["the social post is already scheduled, dont need one", [], []]
