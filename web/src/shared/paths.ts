const board = (id: string) => `/w/${encodeURIComponent(id)}`;

export const paths = {
  home: "/",
  settings: "/settings",
  profiles: "/profiles",
  memory: "/memory",
  template: (name: string) => `/templates/${name}`,
  startFrom: (profile: string) => `/?${new URLSearchParams({ profile })}`,
  board,
  plan: (id: string, plan: string) => `${board(id)}/plans/${plan}`,
  compare: (id: string, plans: string[]) => `${board(id)}/compare/${plans.join(",")}`,
};
