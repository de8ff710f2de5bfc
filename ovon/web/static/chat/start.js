// Only the browser knows the page's address for sure, and the other modules lie under it.
import(`${location.origin}${location.pathname.replace(/\/$/, "")}/_ovon/chat/main.js`);
