// Starts slides.html as the audience's window or, with "?speaker", as the speaker's.

const isSpeaker = new URLSearchParams(location.search).has("speaker");
find(isSpeaker ? "#deck" : "#speaker").remove();
find("main").hidden = false;
if (isSpeaker) startSpeaker(find("#speaker"));
else startDeck(find("#deck"));
