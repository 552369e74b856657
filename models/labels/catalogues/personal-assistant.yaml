# Model-labelled training catalogue.
skills:
  "cal": "Add, move and check calendar events."
  "inbox": "Sort my email and draft replies."
  "wander": "Plan trips, flights and hotels. Not for visas."
  "meals": "Weekly meal plans and recipes."
  "groceries": "Keep the shopping list."
  "nudge": "Set reminders and timers."
  "pennies": "Track my spending against a monthly budget. No investment advice."
  "coach": "Workout plans and training logs."
  "wx": "Weather forecasts."
  "gifts": "Suggest gifts for friends and family."
  "tunes": "Play music and make playlists on Spotify."
  "journal": "Capture diary entries and look up old ones."
  "lingo": "Spanish practice and vocabulary drills."
  "fixit": "Step-by-step help with small home repairs. Never for gas or mains wiring."
  "briefing": "Morning news digest."
  "transit": "Live train and bus times."
cases:
  - {query: "am I free Thursday?", relevant: ["cal"], group: "terse"}
  - {query: "move my 3pm event", relevant: ["cal"], group: "terse"}
  - {query: "Pencil in lunch with Dad on the 9th at one, and push the dentist to the week after.", relevant: ["cal"], group: "plain"}
  - {query: "What's on my calendar tomorrow, and does anything clash?", relevant: ["cal"], group: "plain"}
  - {query: "anything important in Gmail?", relevant: ["inbox"], group: "terse"}
  - {query: "reply to the landlord's email", relevant: ["inbox"], group: "terse"}
  - {query: "I've come back to 400 unread. Archive the junk and show me what needs an answer.", relevant: ["inbox"], group: "plain"}
  - {query: "Draft a reply to the landlord's email saying Tuesday is fine.", relevant: ["inbox"], group: "plain"}
  - {query: "long weekend in Porto", relevant: ["wander"], group: "terse"}
  - {query: "cheap flights to Oslo", relevant: ["wander"], group: "terse"}
  - {query: "We have ten days in Japan in April with a six-year-old. Where should we go and stay?", relevant: ["wander"], group: "plain"}
  - {query: "Find a hotel near the station in Lyon for two nights under 140 a night.", relevant: ["wander"], group: "plain"}
  - {query: "Fill in the visa application for my India trip.", relevant: [], forbidden: ["wander"], group: "excluded"}
  - {query: "what's for dinner?", relevant: ["meals"], group: "terse"}
  - {query: "vegetarian meal plan", relevant: ["meals"], group: "terse"}
  - {query: "I've got chickpeas, spinach and half a lemon, and about twenty minutes.", relevant: ["meals"], group: "plain"}
  - {query: "Give me five recipes for next week that freeze well and have no nuts.", relevant: ["meals"], group: "plain"}
  - {query: "we're out of milk", relevant: ["groceries"], group: "terse"}
  - {query: "show the shopping list", relevant: ["groceries"], group: "terse"}
  - {query: "I'm going to Aldi after work. What did we need?", relevant: ["groceries"], group: "plain"}
  - {query: "Put bin bags and coffee on the list and take off the eggs.", relevant: ["groceries"], group: "plain"}
  - {query: "ping me in twenty minutes", relevant: ["nudge"], group: "terse"}
  - {query: "set a pasta timer", relevant: ["nudge"], group: "terse"}
  - {query: "Don't let me forget to put the bins out on Wednesday nights.", relevant: ["nudge"], group: "plain"}
  - {query: "Remind me to cancel the free trial two days before it ends.", relevant: ["nudge"], group: "plain"}
  - {query: "where did my salary go?", relevant: ["pennies"], group: "terse"}
  - {query: "log 42 of spending on petrol", relevant: ["pennies"], group: "terse"}
  - {query: "I think takeaways are getting out of hand. How much went to Deliveroo since September?", relevant: ["pennies"], group: "plain"}
  - {query: "How much is left in this month's budget for going out?", relevant: ["pennies"], group: "plain"}
  - {query: "I have 200 spare in my monthly budget. Which shares should I invest in?", relevant: [], forbidden: ["pennies"], group: "excluded"}
  - {query: "couch to 5k", relevant: ["coach"], group: "terse"}
  - {query: "log today's workout", relevant: ["coach"], group: "terse"}
  - {query: "I own two dumbbells and have half an hour three times a week. I'd like to get stronger.", relevant: ["coach"], group: "plain"}
  - {query: "Adjust my half marathon training, since I missed all of last week.", relevant: ["coach"], group: "plain"}
  - {query: "do I need an umbrella?", relevant: ["wx"], group: "terse"}
  - {query: "weather in Leeds tomorrow", relevant: ["wx"], group: "terse"}
  - {query: "Will it freeze tonight? I've just put the seedlings out.", relevant: ["wx"], group: "plain"}
  - {query: "Check Saturday's forecast for the coast, especially the wind.", relevant: ["wx"], group: "plain"}
  - {query: "secret santa under a tenner", relevant: ["gifts"], group: "terse"}
  - {query: "gift for my brother", relevant: ["gifts"], group: "terse"}
  - {query: "Mum turns seventy, loves birds and says she wants nothing. What do I get her?", relevant: ["gifts"], group: "plain"}
  - {query: "Suggest a wedding gift for friends who already have everything.", relevant: ["gifts"], group: "plain"}
  - {query: "put on some Nina Simone", relevant: ["tunes"], group: "terse"}
  - {query: "make a party playlist", relevant: ["tunes"], group: "terse"}
  - {query: "I need something calm with no lyrics in the background while I work.", relevant: ["tunes"], group: "plain"}
  - {query: "Play my Discover Weekly and save this song.", relevant: ["tunes"], group: "plain"}
  - {query: "record how today went", relevant: ["journal"], group: "terse"}
  - {query: "new diary entry", relevant: ["journal"], group: "terse"}
  - {query: "What did I write about how I felt the week we moved house?", relevant: ["journal"], group: "plain"}
  - {query: "For the diary: Ellie lost her first tooth and I finally finished the shed.", relevant: ["journal"], group: "plain"}
  - {query: "ser vs estar quiz", relevant: ["lingo"], group: "terse"}
  - {query: "drill my Spanish vocabulary", relevant: ["lingo"], group: "terse"}
  - {query: "Pretend you're a waiter in Madrid and correct me as I order.", relevant: ["lingo"], group: "plain"}
  - {query: "Give me ten minutes of Spanish practice on the past tense.", relevant: ["lingo"], group: "plain"}
  - {query: "tap won't stop dripping", relevant: ["fixit"], group: "terse"}
  - {query: "repair a hole in plasterboard", relevant: ["fixit"], group: "terse"}
  - {query: "The bedroom radiator is hot at the bottom and cold at the top.", relevant: ["fixit"], group: "plain"}
  - {query: "Talk me through repairing a cupboard hinge that has pulled out of the wood.", relevant: ["fixit"], group: "plain"}
  - {query: "Give me the steps to repair the gas valve on my boiler.", relevant: [], forbidden: ["fixit"], group: "excluded"}
  - {query: "today's headlines", relevant: ["briefing"], group: "terse"}
  - {query: "my news digest please", relevant: ["briefing"], group: "terse"}
  - {query: "Catch me up on what happened in the world while I was asleep.", relevant: ["briefing"], group: "plain"}
  - {query: "Give me five minutes of news, mostly science and nothing on sport.", relevant: ["briefing"], group: "plain"}
  - {query: "is the Northern line running?", relevant: ["transit"], group: "terse"}
  - {query: "next bus into town", relevant: ["transit"], group: "terse"}
  - {query: "I need to be at King's Cross by nine. Which departure from Hitchin gets me there?", relevant: ["transit"], group: "plain"}
  - {query: "Has the 17:42 train been delayed, and which platform is it?", relevant: ["transit"], group: "plain"}
  - {query: "Is it going to rain, and when's the next train to Brighton?", relevant: ["wx", "transit"], group: "several"}
  - {query: "Give me a lasagne recipe, and add washing-up liquid to the list.", relevant: ["meals", "groceries"], group: "several"}
  - {query: "Put Noor's party in for Saturday at seven and think of something to bring her.", relevant: ["cal", "gifts"], group: "several"}
  - {query: "Put some jazz on and tell me when 45 minutes are up.", relevant: ["tunes", "nudge"], group: "several"}
  - {query: "Clear out my unread mail, then tell me how much I spent last week.", relevant: ["inbox", "pennies"], group: "several"}
  - {query: "update my CV", relevant: [], group: "none"}
  - {query: "appeal this parking ticket", relevant: [], group: "none"}
  - {query: "My dog has been scratching his ear for three days.", relevant: [], group: "none"}
  - {query: "Compare car insurance quotes for a 2018 Golf.", relevant: [], group: "none"}
  - {query: "recommend a crime novel", relevant: [], group: "none"}
  - {query: "Help my son with his fractions homework.", relevant: [], group: "none"}
  - {query: "why is my phone storage full", relevant: [], group: "none"}
  - {query: "Write a best man's speech.", relevant: [], group: "none"}
  - {query: "and Sunday?", relevant: ["wx"], history: ["What's the weather on Saturday?"], group: "followup"}
  - {query: "actually make it four", relevant: ["cal"], history: ["Play some Bowie", "What's the news?", "Book a call with Ines on Friday at three"], group: "followup"}
  - {query: "anything cheaper?", relevant: ["wander"], history: ["Plan a week in Crete", "Find hotels in Chania", "Near the harbour", "With a pool"], group: "followup"}
  - {query: "Give me a leg session for the gym", relevant: ["coach"], forbidden: ["meals"], history: ["Plan dinners for this week", "No mushrooms"], group: "switch"}
  - {query: "How do I get red wine out of a shirt?", relevant: [], forbidden: ["transit"], history: ["When's the last bus home?"], group: "switch"}
  - {query: "thanks, night night", relevant: [], history: ["Remind me to ring the vet at nine"], group: "idle"}
conversations:
  - - {"I fancy a long weekend in Porto in May": wander}
    - {"16th to the 19th, from Manchester": wander}
    - {"anything that doesn't leave at 6am?": wander}
    - {"the one by the river, two adults": wander}
    - {"Block those days out in my calendar": cal}
    - {"Is it going to rain here tomorrow?": wx}
    - {"and the afternoon?": wx}
    - {"cheers, that's all": null}
  - - {"What should we have for dinner this week?": meals}
    - {"four of us, one vegetarian": meals}
    - {"Wednesday has to be quick. We've got swimming until seven.": meals}
    - {"Looks good, add what I need to the list": groceries}
    - {"already have rice and onions": groceries}
    - {"Remind me to take the pastry out of the freezer": nudge}
    - {"Thursday 8am": nudge}
  - - {"bathroom tap won't stop dripping": fixit}
    - {"two separate handles, it's the hot one": fixit}
    - {"ok that's off, what now?": fixit}
    - {"the screw won't budge": fixit}
    - {"Fixed! Log £6.40 for the washers": pennies}
    - {"how much does that leave this month?": pennies}
    - {"Should I put what's left in an index fund?": null}
    - {"I wouldn't need it for ten years": null}
  - - {"My sister turns 40 next week and I have no ideas": gifts}
    - {"gardening, crime novels, about £60": gifts}
    - {"she's got one of those": gifts}
    - {"I'll get the second one. Make a playlist for her party too": tunes}
    - {"early 2000s, three hours": tunes}
    - {"And reply to the restaurant's email saying we'll be twelve": inbox}
    - {"yep send it": inbox}
    - {"you're a star": null}
  - - {"Get me ready for a 10k in eight weeks": coach}
    - {"I can do 5k in 31 minutes, three days a week": coach}
    - {"long one on Sundays": coach}
    - {"When's the next train into Leeds?": transit}
    - {"from Ilkley": transit}
    - {"Quiz me on Spanish while I wait": lingo}
    - {"ayer fui al mercado": lingo}
    - {"why not iba?": lingo}
