/** The route that each warhead has flown, pieced together from the events. */

/**
 * For each space, the routes of the warheads in it, the latest arrival last. A route is a list of
 * spaces, cut short where the history is. Warheads that `playing` removes are still listed.
 */
export function flights(past, playing) {
  const routes = {};
  for (const event of [...past, ...playing.filter(({ kind }) => kind === "move")]) {
    if (event.kind === "move") {
      const route = routes[event.from]?.shift() ?? [event.from];
      routes[event.to] = [...(routes[event.to] ?? []), [...route, event.to]];
    }
    if (event.destroyed) routes[event.space]?.pop();
    if (event.kind === "impact") delete routes[event.space];
  }
  return routes;
}
