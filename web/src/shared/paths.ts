const board = (name: string) => `/w/${encodeURIComponent(name)}`;

export const paths = {
  home: "/",
  settings: "/settings",
  board,
  plan: (name: string, plan: string) => `${board(name)}/plans/${plan}`,
  compare: (name: string, plans: string[]) => `${board(name)}/compare/${plans.join(",")}`,
};
