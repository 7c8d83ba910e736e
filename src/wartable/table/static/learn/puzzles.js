export const Puzzles = () => null;
