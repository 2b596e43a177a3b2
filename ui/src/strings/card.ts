export const card = {
  faceDown: "Face-down card",
  value: (column: string, value: string) => `${column} ${value}`,
};
