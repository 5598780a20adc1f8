// The site's service worker. It holds one whole release, and never touches the saves.

const { name, files } = RELEASE; // from site.py: each address, with its digest if it has one
const OURS = `pocketgames ${self.registration.scope} `; // other sites may share the host
const CACHE = OURS + name;

/** All or nothing: if the host has only half of a release, the former one stays. */
async function install() {
  const requests = Object.entries(files).map(
    ([address, integrity]) => new Request(address, { integrity, cache: "reload" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  const markup = await (await cache.match("./")).text();
  if (!Object.values(files).every((digest) => markup.includes(digest))) throw new Error("old page");
  await self.skipWaiting(); // an open page has all that it needs, and plays on
}

async function activate() {
  const former = (await caches.keys()).filter((key) => key.startsWith(OURS) && key !== CACHE);
  await Promise.all(former.map((key) => caches.delete(key)));
}

async function answer(request) {
  const isPage = request.url.replace(/(index\.html)?([?#].*)?$/, "") === self.registration.scope;
  return (await caches.match(isPage ? "./" : request, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
