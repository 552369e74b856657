# Model-labelled training catalogue.
skills:
  "ffmpeg": "Transcode, trim and resize video files from the command line. Use when footage needs a different codec, container or size."
  "subs": "Create and retime subtitles in SRT or VTT. Use when a video needs captions. Not for dubbing or voice-over."
  "clean-audio": "Remove noise from speech recordings and normalise loudness. Use for podcasts and interviews that sound rough."
  "grade": "Colour correct and grade footage in DaVinci Resolve. Use for log conversion, shot matching and looks."
  "callsheet": "Build shooting schedules and call sheets. Use when planning who needs to be where on a production day."
  "clearance": "Check licences for music, stock and archive material. Use before publishing anything that contains third-party work."
  "mograph": "Animate titles and lower thirds in After Effects. Use for motion graphics, expressions and templates."
cases:
  - {query: "MOV to MP4", relevant: ["ffmpeg"], group: "terse"}
  - {query: "transcode these to ProRes", relevant: ["ffmpeg"], group: "terse"}
  - {query: "The client can't open the 40 GB master. Make a 1080p H.264 that fits through WeTransfer.", relevant: ["ffmpeg"], group: "plain"}
  - {query: "Trim the first twelve seconds off each video without re-encoding.", relevant: ["ffmpeg"], group: "plain"}
  - {query: "make it accessible to deaf viewers", relevant: ["subs"], group: "terse"}
  - {query: "SRT is two seconds late", relevant: ["subs"], group: "terse"}
  - {query: "The words at the bottom of the screen flash by too fast to read and run to three lines.", relevant: ["subs"], group: "plain"}
  - {query: "Create English captions for the interview, 42 characters per line at most.", relevant: ["subs"], group: "plain"}
  - {query: "Record a German voice-over to dub this video.", relevant: [], forbidden: ["subs"], group: "excluded"}
  - {query: "get it to -16 LUFS", relevant: ["clean-audio"], group: "terse"}
  - {query: "remove the background noise", relevant: ["clean-audio"], group: "terse"}
  - {query: "There's a fridge humming under the whole take, and the guest is far quieter than the host.", relevant: ["clean-audio"], group: "plain"}
  - {query: "This podcast was recorded in a kitchen. Reduce the echo and even out the loudness.", relevant: ["clean-audio"], group: "plain"}
  - {query: "skin is too orange", relevant: ["grade"], group: "terse"}
  - {query: "grade this in Resolve", relevant: ["grade"], group: "terse"}
  - {query: "The Sony and the Canon were side by side, but one is green and washed out next to the other.", relevant: ["grade"], group: "plain"}
  - {query: "Convert the log footage to Rec.709 and give it a warm, filmic look.", relevant: ["grade"], group: "plain"}
  - {query: "crew times for Tuesday", relevant: ["callsheet"], group: "terse"}
  - {query: "call sheet for day three", relevant: ["callsheet"], group: "terse"}
  - {query: "We have fourteen scenes, three locations and the lead actor only until Wednesday. What order do we film in?", relevant: ["callsheet"], group: "plain"}
  - {query: "Rain has moved the exteriors to Friday. Redo the shooting schedule.", relevant: ["callsheet"], group: "plain"}
  - {query: "can we use this Beatles track?", relevant: ["clearance"], group: "terse"}
  - {query: "check the stock licence", relevant: ["clearance"], group: "terse"}
  - {query: "YouTube put a Content ID claim on our documentary over eight seconds of a BBC clip. What rights do we need?", relevant: ["clearance"], group: "plain"}
  - {query: "List all the archive material in the cut and whether its licence covers broadcast.", relevant: ["clearance"], group: "plain"}
  - {query: "make the logo bounce in", relevant: ["mograph"], group: "terse"}
  - {query: "lower thirds for six speakers", relevant: ["mograph"], group: "terse"}
  - {query: "I want each guest's name to slide on from the left with easing, as a MOGRT the editors can reuse.", relevant: ["mograph"], group: "plain"}
  - {query: "Write an After Effects expression that counts from 0 to 5,000.", relevant: ["mograph"], group: "plain"}
  - {query: "Convert the film to WebM and make captions for it.", relevant: ["ffmpeg", "subs"], group: "several"}
  - {query: "Take the hiss out of the dialogue and fix the white balance in scene two.", relevant: ["clean-audio", "grade"], group: "several"}
  - {query: "Send me tomorrow's crew schedule, and find out if we're allowed that Getty photo.", relevant: ["callsheet", "clearance"], group: "several"}
  - {query: "Animate an opening title, and make low-res proxies of the rushes.", relevant: ["mograph", "ffmpeg"], group: "several"}
  - {query: "The captions drift after ten minutes. Also, is the end credits song licensed for festivals?", relevant: ["subs", "clearance"], group: "several"}
  - {query: "which lens for interviews", relevant: [], group: "none"}
  - {query: "write a 30 second ad script", relevant: [], group: "none"}
  - {query: "OBS keeps dropping frames when we go live on Twitch.", relevant: [], group: "none"}
  - {query: "Invoice the client for two extra days of editing.", relevant: [], group: "none"}
  - {query: "storyboard the chase scene", relevant: [], group: "none"}
  - {query: "Get insurance quotes for the camera kit.", relevant: [], group: "none"}
  - {query: "design a YouTube thumbnail", relevant: [], group: "none"}
  - {query: "How should I light a small room with two LED panels?", relevant: [], group: "none"}
  - {query: "now a vertical one", relevant: ["ffmpeg"], history: ["Export a 720p MP4 of the trailer"], group: "followup"}
  - {query: "a touch cooler", relevant: ["grade"], history: ["Clean up the interview audio", "Now match the colour of these two shots"], group: "followup"}
  - {query: "episode 13 next", relevant: ["clean-audio"], history: ["Denoise episode 12", "Level it for Spotify"], group: "followup"}
  - {query: "Do we need permission for the song playing in the cafe?", relevant: ["clearance"], forbidden: ["mograph"], history: ["Animate the end card"], group: "switch"}
  - {query: "My memory card says it needs formatting. Can I recover the clips?", relevant: [], forbidden: ["callsheet"], history: ["Make Monday's call sheet", "Add the nearest hospital"], group: "switch"}
  - {query: "client's happy, thank you", relevant: [], history: ["Retime these subtitles for 25 fps"], group: "idle"}
conversations:
  - - {"This 14 GB mov needs to be small enough to send to the client": ffmpeg}
    - {"under 500 MB, 1080p is fine": ffmpeg}
    - {"height not divisible by 2 (1920x1013)": ffmpeg}
    - {"That worked. They want captions as well": subs}
    - {"English, SRT": subs}
    - {"everything after 04:10 is two seconds late": subs}
    - {"spot on, thanks": null}
  - - {"There's a fridge humming through my whole interview": clean-audio}
    - {"ep12_guest.wav": clean-audio}
    - {"She sounds underwater now. Back it off a bit.": clean-audio}
    - {"-16 LUFS": clean-audio}
    - {"Can I use twenty seconds of a Motown track for the intro?": clearance}
    - {"yes, the show has sponsors": clearance}
    - {"Then write the show notes for me": null}
    - {"shorter, with bullet points": null}
  - - {"We shoot Friday at two locations, put the day together for the crew": callsheet}
    - {"bakery from 6am, harbour after lunch": callsheet}
    - {"the child actor has to wrap by three": callsheet}
    - {"does that leave time for the move?": callsheet}
    - {"Also are we allowed to show the 1960s newsreel the museum gave us?": clearance}
    - {"festivals first, streaming later": clearance}
    - {"ok see you after the shoot": null}
  - - {"My two cameras look totally different in the same scene": grade}
    - {"S-Log3 and Canon Log 2": grade}
    - {"skin's still a bit green on the B cam": grade}
    - {"Happy with that. Now I need name straps that slide in": mograph}
    - {"the box should grow with the text": mograph}
    - {"half a second, ease out": mograph}
    - {"Last, make a vertical version of final.mp4": ffmpeg}
    - {"centre crop": ffmpeg}
  - - {"Make the opening title type itself on in AE": mograph}
    - {"The Long Tide, white on black": mograph}
    - {"Error: undefined value used in expression": mograph}
    - {"Sorted. Convert the French captions to VTT for the web player": subs}
    - {"max 42 characters a line": subs}
    - {"Could you dub it into French as well?": null}
    - {"a warm, older voice": null}
