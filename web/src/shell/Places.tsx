import { Button, Group, Text } from "@mantine/core";
import { BookUser, Brain, Settings } from "lucide-react";
import { Link, useLocation } from "wouter";
import { paths } from "../shared/paths";

const PLACES = [
  { label: "Profiles", href: paths.profiles, icon: BookUser },
  { label: "Memory", href: paths.memory, icon: Brain },
  { label: "Settings", href: paths.settings, icon: Settings },
];

export function Places() {
  const [here] = useLocation();
  return (
    <Group component="nav" aria-label="Your things" gap={2} wrap="nowrap">
      {PLACES.map(({ label, href, icon: Icon }) => (
        <Button
          key={href}
          component={Link}
          href={href}
          variant={here === href ? "light" : "subtle"}
          color="gray"
          px={8}
          aria-label={label}
          aria-current={here === href ? "page" : undefined}
        >
          <Icon size={18} aria-hidden />
          <Text span inherit visibleFrom="sm" ml={6}>
            {label}
          </Text>
        </Button>
      ))}
    </Group>
  );
}
