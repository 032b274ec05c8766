const board = (id: string) => `/w/${encodeURIComponent(id)}`;

export const paths = {
  home: "/",
  settings: "/settings",
  board,
  plan: (id: string, plan: string) => `${board(id)}/plans/${plan}`,
  compare: (id: string, plans: string[]) => `${board(id)}/compare/${plans.join(",")}`,
};
