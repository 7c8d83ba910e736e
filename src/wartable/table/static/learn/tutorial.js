export const Tutorial = () => null;
