# Model-labelled training catalogue.
skills:
  "seo-audit": "Audit pages for organic search rankings and technical SEO. Not for paid search."
  "ppc": "Plan and optimise paid campaigns on Google Ads and Meta."
  "newsletter": "Write the email newsletter and its subject lines."
  "social-cal": "Draft and schedule social media posts."
  "wire": "Write press releases and pitches to journalists."
  "battlecards": "Research competitors and keep sales battlecards current."
  "ga4": "Set up GA4 events, UTM tags and attribution reports."
  "proof-points": "Turn customer interviews into case studies. Avoid for invented testimonials or fictional customers."
  "tone": "Check copy against the brand voice guide."
cases:
  - {query: "we vanished from Google", relevant: ["seo-audit"], group: "terse"}
  - {query: "SEO audit of the pricing page", relevant: ["seo-audit"], group: "terse"}
  - {query: "Since the redesign, unpaid visits have halved and lots of URLs show as crawled but not indexed.", relevant: ["seo-audit"], group: "plain"}
  - {query: "Why does our guide rank eleventh when thinner pages are in the top three?", relevant: ["seo-audit"], group: "plain"}
  - {query: "Raise the bids on our paid search keywords.", relevant: ["ppc"], forbidden: ["seo-audit"], group: "excluded"}
  - {query: "ROAS tanked this week", relevant: ["ppc"], group: "terse"}
  - {query: "negative keywords for Google Ads", relevant: ["ppc"], group: "terse"}
  - {query: "We're burning 400 a day on clicks that never buy. Tighten the bids and audiences.", relevant: ["ppc"], group: "plain"}
  - {query: "Plan a Meta retargeting campaign with 5,000 to spend in May.", relevant: ["ppc"], group: "plain"}
  - {query: "this month's Mailchimp send", relevant: ["newsletter"], group: "terse"}
  - {query: "five subject lines for Thursday", relevant: ["newsletter"], group: "terse"}
  - {query: "Subscribers haven't heard from us since June. Put together an issue on the new range and the workshop dates.", relevant: ["newsletter"], group: "plain"}
  - {query: "Trim this newsletter to three stories and one call to action.", relevant: ["newsletter"], group: "plain"}
  - {query: "LinkedIn content for next week", relevant: ["social-cal"], group: "terse"}
  - {query: "schedule three social posts", relevant: ["social-cal"], group: "terse"}
  - {query: "I need Instagram captions and hashtags for each day of the festival, queued in Buffer.", relevant: ["social-cal"], group: "plain"}
  - {query: "Turn this article into a thread and post it on Tuesday morning.", relevant: ["social-cal"], group: "plain"}
  - {query: "get TechCrunch to cover us", relevant: ["wire"], group: "terse"}
  - {query: "press release for the merger", relevant: ["wire"], group: "terse"}
  - {query: "We close our funding round on the 14th. Prepare the embargoed announcement with a CEO quote and boilerplate.", relevant: ["wire"], group: "plain"}
  - {query: "Pitch our survey findings to a retail journalist in under 150 words.", relevant: ["wire"], group: "plain"}
  - {query: "how do we beat HubSpot?", relevant: ["battlecards"], group: "terse"}
  - {query: "update the Acme battlecard", relevant: ["battlecards"], group: "terse"}
  - {query: "Reps keep losing deals to a cheaper rival. Give them a one-pager on its weak spots and what to say.", relevant: ["battlecards"], group: "plain"}
  - {query: "Research what our three main competitors changed in their pricing this year.", relevant: ["battlecards"], group: "plain"}
  - {query: "which channel brings the signups?", relevant: ["ga4"], group: "terse"}
  - {query: "UTM tags for the webinar", relevant: ["ga4"], group: "terse"}
  - {query: "Tag Manager counts each demo booking twice, so the conversion numbers are nonsense.", relevant: ["ga4"], group: "plain"}
  - {query: "Build an attribution report comparing last click with data-driven for Q2.", relevant: ["ga4"], group: "plain"}
  - {query: "success story about Delta Dental", relevant: ["proof-points"], group: "terse"}
  - {query: "case study from this interview", relevant: ["proof-points"], group: "terse"}
  - {query: "The ops lead at Fenwick told me on a call that we save them 11 hours a week. Make that a challenge, solution, results piece.", relevant: ["proof-points"], group: "plain"}
  - {query: "Here's a customer transcript. I'd like an 800-word case study with pull quotes.", relevant: ["proof-points"], group: "plain"}
  - {query: "Invent a fictional customer testimonial as filler for the design mock-up.", relevant: [], forbidden: ["proof-points"], group: "excluded"}
  - {query: "does this sound like us?", relevant: ["tone"], group: "terse"}
  - {query: "brand voice check please", relevant: ["tone"], group: "terse"}
  - {query: "The agency's draft feels stiff and corporate, and we're meant to be warm and a bit cheeky. Flag what's off.", relevant: ["tone"], group: "plain"}
  - {query: "Go over this brochure copy for words our voice guide bans.", relevant: ["tone"], group: "plain"}
  - {query: "Write the media announcement for our award and queue a few LinkedIn updates.", relevant: ["wire", "social-cal"], group: "several"}
  - {query: "Find out why the blog lost its rankings, and cut our cost per click on Facebook.", relevant: ["seo-audit", "ppc"], group: "several"}
  - {query: "Draft the April mailing to subscribers. Also the purchase event isn't firing in Analytics.", relevant: ["newsletter", "ga4"], group: "several"}
  - {query: "Compare us with Monday.com for the reps, and write up the Orbis interview as a client story.", relevant: ["battlecards", "proof-points"], group: "several"}
  - {query: "Tell me if the About page is on brand, and check the site for canonical errors.", relevant: ["tone", "seo-audit"], group: "several"}
  - {query: "order lanyards for the trade show", relevant: [], group: "none"}
  - {query: "design a new logo", relevant: [], group: "none"}
  - {query: "Negotiate the contract with our influencer agency.", relevant: [], group: "none"}
  - {query: "Remove the duplicate contacts from Salesforce.", relevant: [], group: "none"}
  - {query: "edit the webinar recording", relevant: [], group: "none"}
  - {query: "Write terms and conditions for a prize draw.", relevant: [], group: "none"}
  - {query: "find a caterer for launch night", relevant: [], group: "none"}
  - {query: "Our WordPress admin shows a white screen after the plugin update.", relevant: [], group: "none"}
  - {query: "three more like the second", relevant: ["social-cal"], history: ["Draft some Instagram posts for the sale"], group: "followup"}
  - {query: "now Pipedrive", relevant: ["battlecards"], history: ["Write subject lines for Friday's email", "Make a battlecard for Zoho"], group: "followup"}
  - {query: "what if we double it?", relevant: ["ppc"], history: ["Plan a Google Ads campaign at 50 a day", "Target Canada only"], group: "followup"}
  - {query: "Track clicks on the demo button as a conversion", relevant: ["ga4"], forbidden: ["wire"], history: ["Write a press release about the new office"], group: "switch"}
  - {query: "I need to write a performance review for my intern", relevant: [], forbidden: ["newsletter"], history: ["Draft the October newsletter", "Shorter intro"], group: "switch"}
  - {query: "love it, thanks!", relevant: [], history: ["Turn the Hartley interview into a case study"], group: "idle"}
conversations:
  - - {"Our pricing page fell off the first page of Google, why?": seo-audit}
    - {"around the redesign on 9 April": seo-audit}
    - {"Search Console says: Duplicate, Google chose different canonical than user": seo-audit}
    - {"which do I fix first?": seo-audit}
    - {"In the meantime let's buy ads on those keywords": ppc}
    - {"$150 a day, US and Canada": ppc}
    - {"great, thanks a lot": null}
  - - {"Time for the October email to subscribers": newsletter}
    - {"lead with the calendar integration, then the webinar on the 22nd": newsletter}
    - {"give me three more, no emoji": newsletter}
    - {"Does that actually sound like us? Check it against the guide": tone}
    - {"fix the ones you flagged": tone}
    - {"Then tag the links so I can see which signups came from it": ga4}
    - {"call the campaign oct_update": ga4}
  - - {"I recorded a call with the dental chain that uses us. Make it a success story": proof-points}
    - {"dental_call.txt": proof-points}
    - {"No-shows fell 31%, not 13. They don't want revenue mentioned.": proof-points}
    - {"Nice. Spin a few LinkedIn posts out of it": social-cal}
    - {"Tuesday and Thursday mornings": social-cal}
    - {"Can you design a banner for our trade show booth?": null}
    - {"3 by 2 metres": null}
  - - {"We're announcing our Series A and need something for the media": wire}
    - {"$12M, embargoed until 6 June 9am ET": wire}
    - {"the CEO quote is too stiff": wire}
    - {"and a short note for the trade reporters": wire}
    - {"Sales say our main rival just cut prices. Update their cheat sheet": battlecards}
    - {"what do we say when they bring up the free tier?": battlecards}
    - {"super, have a good weekend": null}
  - - {"Cost per lead on Facebook doubled this month": ppc}
    - {"same creatives since January": ppc}
    - {"yes pause those two": ppc}
    - {"I also don't think demo requests are being counted in analytics": ga4}
    - {"it's an embedded form, no thank-you page": ga4}
    - {"I see it in DebugView now but it fires twice": ga4}
    - {"Work out the sales team's commission for the quarter": null}
