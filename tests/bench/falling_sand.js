// A plain falling-sand loop, as the yardstick for the flow's tick. It has no pressure and no reactions.
// Returns the milliseconds that `ticks` ticks of three moves take.
({ squares, width, height, ticks }) => {
  const AIR = 0, WATER = 1, SAND = 2;
  const grid = Uint8Array.from(squares);
  const movedAt = new Uint8Array(grid.length);
  const start = performance.now();
  for (let move = 1; move <= ticks * 3; move++) {
    const side = move & 1 ? 1 : -1, stamp = move & 255;
    for (let y = height - 2; y >= 0; y--) {
      for (let x = 1; x < width - 1; x++) {
        const from = y * width + x, cell = grid[from];
        if ((cell !== WATER && cell !== SAND) || movedAt[from] === stamp) continue;
        const below = from + width;
        let to = -1;
        if (grid[below] < cell) to = below;
        else if (grid[below + side] < cell) to = below + side;
        else if (grid[below - side] < cell) to = below - side;
        else if (cell === WATER && grid[from + side] === AIR) to = from + side;
        else if (cell === WATER && grid[from - side] === AIR) to = from - side;
        if (to >= 0) {
          grid[from] = grid[to];
          grid[to] = cell;
          movedAt[to] = stamp;
        }
      }
    }
  }
  return performance.now() - start;
}
