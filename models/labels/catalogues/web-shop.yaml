# Model-labelled training catalogue.
skills:
  "product-copy": "Write product titles and descriptions in our shop's voice."
  "refunds": "Process returns and refunds for customer orders. Not for chargebacks."
  "stockroom": "Check inventory levels and raise purchase orders with suppliers."
  "shipit": "Buy shipping labels, compare carrier rates and track parcels."
  "promo-codes": "Create discount codes and schedule sales."
  "liquid-theme": "Edit the Shopify theme: Liquid templates, sections and CSS. Do not use for checkout payment problems; use stripe-ops instead."
  "stripe-ops": "Troubleshoot failed payments, Stripe webhooks and payouts."
  "feed-sync": "Keep the Google Merchant Center and Meta catalogue feeds valid."
  "img-prep": "Crop, resize and compress product photos."
  "cart-winback": "Set up abandoned cart emails in Klaviyo."
cases:
  - {query: "blurb for the linen apron", relevant: ["product-copy"], group: "terse"}
  - {query: "punchier product title for this mug", relevant: ["product-copy"], group: "terse"}
  - {query: "We've got twelve new candles, soy wax, 40 hour burn. I need a paragraph on each that makes people want one.", relevant: ["product-copy"], group: "plain"}
  - {query: "The supplier's description of the wool throw reads like a customs form. Make it sound like us.", relevant: ["product-copy"], group: "plain"}
  - {query: "give #4471 her money back", relevant: ["refunds"], group: "terse"}
  - {query: "start a return for these boots", relevant: ["refunds"], group: "terse"}
  - {query: "A man sent back two of the three shirts he bought. Credit his card for those and keep the postage.", relevant: ["refunds"], group: "plain"}
  - {query: "The vase arrived in pieces and the buyer doesn't want another. Refund the lot.", relevant: ["refunds"], group: "plain"}
  - {query: "The bank has opened a chargeback on order 8812. Put together our evidence.", relevant: [], forbidden: ["refunds"], group: "excluded"}
  - {query: "how many blue mediums left?", relevant: ["stockroom"], group: "terse"}
  - {query: "inventory count for tote bags", relevant: ["stockroom"], group: "terse"}
  - {query: "We'll sell out of the ceramic planters by Friday at this rate. Get another 200 coming from the factory.", relevant: ["stockroom"], group: "plain"}
  - {query: "Which SKUs are below their minimum? Draft a purchase order for each supplier.", relevant: ["stockroom"], group: "plain"}
  - {query: "UPS or FedEx for 3kg?", relevant: ["shipit"], group: "terse"}
  - {query: "print today's shipping labels", relevant: ["shipit"], group: "terse"}
  - {query: "A customer's box has been sitting at the DHL depot since Monday. Where is it now?", relevant: ["shipit"], group: "plain"}
  - {query: "What's the cheapest carrier for a 60 cm tube going to Norway?", relevant: ["shipit"], group: "plain"}
  - {query: "20% off coupon for students", relevant: ["promo-codes"], group: "terse"}
  - {query: "schedule the summer sale", relevant: ["promo-codes"], group: "terse"}
  - {query: "Set up buy one get one free on socks from Black Friday through Cyber Monday.", relevant: ["promo-codes"], group: "plain"}
  - {query: "I want a single-use discount for each of our five podcast guests, expiring in June.", relevant: ["promo-codes"], group: "plain"}
  - {query: "hamburger menu overlaps the logo", relevant: ["liquid-theme"], group: "terse"}
  - {query: "add a Liquid section for testimonials", relevant: ["liquid-theme"], group: "terse"}
  - {query: "On phones the homepage banner is cropped and the buy button falls off the screen.", relevant: ["liquid-theme"], group: "plain"}
  - {query: "Change the collection template to show four items per row instead of three.", relevant: ["liquid-theme"], group: "plain"}
  - {query: "Every payment at our Shopify checkout has been declined since noon.", relevant: ["stripe-ops"], forbidden: ["liquid-theme"], group: "excluded"}
  - {query: "Apple Pay keeps getting declined", relevant: ["stripe-ops"], group: "terse"}
  - {query: "Stripe webhook returning 400", relevant: ["stripe-ops"], group: "terse"}
  - {query: "European shoppers get stuck in a 3D Secure loop and their cards never go through.", relevant: ["stripe-ops"], group: "plain"}
  - {query: "Tuesday's payout hasn't reached our account. Can you see why?", relevant: ["stripe-ops"], group: "plain"}
  - {query: "items disapproved, missing GTIN", relevant: ["feed-sync"], group: "terse"}
  - {query: "refresh the Merchant Center feed", relevant: ["feed-sync"], group: "terse"}
  - {query: "Instagram Shopping still shows last month's prices for half our range.", relevant: ["feed-sync"], group: "plain"}
  - {query: "Google says 84 listings have an availability mismatch. Get them accepted again.", relevant: ["feed-sync"], group: "plain"}
  - {query: "convert these JPEGs to WebP", relevant: ["img-prep"], group: "terse"}
  - {query: "square crop the sneaker photos", relevant: ["img-prep"], group: "terse"}
  - {query: "The studio sent 90 shots at 25 MB each. They need to be 2048 pixels wide and under 400 KB.", relevant: ["img-prep"], group: "plain"}
  - {query: "Resize the new jewellery pictures so they all match in the grid.", relevant: ["img-prep"], group: "plain"}
  - {query: "nudge people who didn't finish buying", relevant: ["cart-winback"], group: "terse"}
  - {query: "edit the abandoned cart flow", relevant: ["cart-winback"], group: "terse"}
  - {query: "Loads of visitors fill a basket and vanish. Send them a reminder after an hour and another next day.", relevant: ["cart-winback"], group: "plain"}
  - {query: "Add a third Klaviyo email for carts over $150 that were left behind.", relevant: ["cart-winback"], group: "plain"}
  - {query: "Reimburse order 5520, and tell me how many of the green kettles we still have.", relevant: ["refunds", "stockroom"], group: "several"}
  - {query: "Write the listing text for the oak stool and shrink its photos for the web.", relevant: ["product-copy", "img-prep"], group: "several"}
  - {query: "Make a SPRING15 voucher. Also the footer links are misaligned on mobile.", relevant: ["promo-codes", "liquid-theme"], group: "several"}
  - {query: "Where's tracking number 1Z84 got to? And why are Amex cards failing today?", relevant: ["shipit", "stripe-ops"], group: "several"}
  - {query: "Fix the Google Shopping disapprovals, then shorten the delay on our left-in-basket reminder.", relevant: ["feed-sync", "cart-winback"], group: "several"}
  - {query: "file our quarterly sales tax", relevant: [], group: "none"}
  - {query: "write a job ad for a warehouse packer", relevant: [], group: "none"}
  - {query: "Our domain expires next week. Move it to another registrar.", relevant: [], group: "none"}
  - {query: "Is the name Hearth & Twine already trademarked?", relevant: [], group: "none"}
  - {query: "plan a TikTok series for the autumn", relevant: [], group: "none"}
  - {query: "We need a rota for the pop-up stall covering three weekends.", relevant: [], group: "none"}
  - {query: "update the privacy policy", relevant: [], group: "none"}
  - {query: "Find product liability insurance for a business our size.", relevant: [], group: "none"}
  - {query: "and in grey?", relevant: ["stockroom"], history: ["How many large navy hoodies do we have on hand?"], group: "followup"}
  - {query: "4490 too", relevant: ["refunds"], history: ["Crop the lamp photos to 4:5", "Now refund order 4488 in full"], group: "followup"}
  - {query: "make it end on Sunday instead", relevant: ["promo-codes"], history: ["Create a 10% code for subscribers", "Limit it to one use each"], group: "followup"}
  - {query: "I need a Royal Mail label for the Leeds parcel", relevant: ["shipit"], forbidden: ["product-copy"], history: ["Write a description for the copper pan", "Shorter please"], group: "switch"}
  - {query: "How much holiday does a part-time employee get?", relevant: [], forbidden: ["liquid-theme"], history: ["Make the header sticky in our theme"], group: "switch"}
  - {query: "lovely, thanks a lot", relevant: [], history: ["Set up a reminder email for abandoned carts"], group: "idle"}
conversations:
  - - {"Customer wants to send back the boots from order 10482": refunds}
    - {"too small, unworn, delivered 9 days ago": refunds}
    - {"original card, minus postage": refunds}
    - {"How many size 6 do we have left, by the way?": stockroom}
    - {"order 40 more from the usual supplier": stockroom}
    - {"yes, that's right, go ahead": stockroom}
    - {"thanks, all done": null}
  - - {"Write the listing for our new linen apron": product-copy}
    - {"stonewashed, two pockets, rust or sage": product-copy}
    - {"don't say elevate": product-copy}
    - {"Good. The photos need to be square and a lot lighter to load": img-prep}
    - {"2048px, they're in shoots/apron": img-prep}
    - {"Why is it disapproved on Google Shopping?": feed-sync}
    - {"Missing value [gtin]": feed-sync}
    - {"they're handmade, no barcodes": feed-sync}
  - - {"People are paying but their orders stay pending": stripe-ops}
    - {"No signatures found matching the expected signature for payload": stripe-ops}
    - {"We changed the secret on Monday. I may have forgotten the server.": stripe-ops}
    - {"can you replay the ones we missed?": stripe-ops}
    - {"Also someone filed a chargeback and I want to fight it": null}
    - {"£118, they claim it never arrived": null}
    - {"Where did that parcel actually end up? Order 10311": shipit}
  - - {"Set up 20% off for the bank holiday weekend": promo-codes}
    - {"Friday 6pm to Monday midnight, exclude gift cards": promo-codes}
    - {"call it SUNNY20": promo-codes}
    - {"Now put a bar across the top of the site announcing it": liquid-theme}
    - {"it overlaps the menu on mobile": liquid-theme}
    - {"And email anyone who leaves without checking out": cart-winback}
    - {"after four hours, then again in two days": cart-winback}
    - {"fab, fingers crossed": null}
  - - {"Cheapest way to send 2.4 kg to Dublin?": shipit}
    - {"40 x 30 x 15, needs tracking": shipit}
    - {"anything that gets there by Thursday?": shipit}
    - {"buy that one": shipit}
    - {"What are we about to run out of?": stockroom}
    - {"just candles": stockroom}
    - {"Write a job ad for a Saturday packer": null}
