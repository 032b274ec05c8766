BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE attachments (
	workspace VARCHAR(32) NOT NULL, 
	name VARCHAR(100) NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (workspace, name), 
	CONSTRAINT fk_attachments_workspace FOREIGN KEY(workspace) REFERENCES workspaces (id)
);
CREATE TABLE history (
	workspace VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	time BIGINT NOT NULL, 
	document VARCHAR(32) NOT NULL, 
	undo_to INTEGER, 
	redo_to INTEGER, 
	restores INTEGER, 
	CONSTRAINT pk_history PRIMARY KEY (workspace, number), 
	CONSTRAINT fk_history_workspace FOREIGN KEY(workspace) REFERENCES workspaces (id)
);
INSERT INTO "history" VALUES('657087235d622d3bd0d54c1009296428',1,'Started',1798702016,'ebabe1d337a24880f48bc1fb0d90a3c1',NULL,NULL,NULL);
INSERT INTO "history" VALUES('657087235d622d3bd0d54c1009296428',2,'Moved "Yoga", making p2 from p1',1798702016,'d32ca44568eadf57d393e7861c1fe6eb',1,NULL,NULL);
CREATE TABLE parts (
	workspace VARCHAR(32) NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_parts PRIMARY KEY (workspace, digest), 
	CONSTRAINT fk_parts_workspace FOREIGN KEY(workspace) REFERENCES workspaces (id)
);
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','90d64ce5bbe6c97d8ab134e1df3d74eb','{"format":"planproof-plan","version":1,"name":"pasted plan","span":{"kind":"dated","days":2,"first_date":"2027-05-03"},"steps":[{"id":"s1","title":"Yoga","start":"2027-05-03T09:00","end":"2027-05-03T10:00","cost":{"amount":"10","currency":"$"},"source":{"file":"pasted plan","line":2,"text":"09:00-10:00 Yoga, $10"}},{"id":"s2","title":"Lunch","start":"2027-05-03T12:00","end":"2027-05-03T13:00","cost":{"amount":"20","currency":"$"},"source":{"file":"pasted plan","line":3,"text":"12:00-13:00 Lunch, $20"}},{"id":"s3","title":"Dentist","start":"2027-05-03T15:00","end":"2027-05-03T16:00","source":{"file":"pasted plan","line":4,"text":"15:00-16:00 Dentist"}},{"id":"s4","title":"Swim","start":"2027-05-04T10:00","end":"2027-05-04T11:00","source":{"file":"pasted plan","line":7,"text":"10:00-11:00 Swim"}}],"lines":[{"number":1,"text":"Monday 3 May 2027","role":"heading"},{"number":2,"text":"09:00-10:00 Yoga, $10","role":"step"},{"number":3,"text":"12:00-13:00 Lunch, $20","role":"step"},{"number":4,"text":"15:00-16:00 Dentist","role":"step"},{"number":6,"text":"Tuesday 4 May 2027","role":"heading"},{"number":7,"text":"10:00-11:00 Swim","role":"step"}]}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','8aed16205e0a458949f9f0b84d4b3031','{"id":"p1","plan":"90d64ce5bbe6c97d8ab134e1df3d74eb","made_by":"brought","batch":1,"offered":true,"round":0,"feedback":"","defaults":[],"asked":[],"records":[],"notes":[]}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','97f40123eff5aeb86c6c63de8e9cf0e2','{"id":"r2","rule":{"text":"nothing before 9am","sentence":"there is no step before 09:00","strength":"hard","priority":"medium","origin":"parsed","confirmed":false,"left_over":"","advice":"","source":{"file":"rules","line":2,"text":"nothing before 9am"}},"state":"on","strictness":100,"came_from":"user","words":"","edited":false}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','8b9622aaa6341b5e020cf801bf437967','{"id":"r1","rule":{"text":"\"yoga\" never overlaps \"lunch\"","sentence":"\"yoga\" never overlaps \"lunch\"","strength":"hard","priority":"medium","origin":"typed","confirmed":true,"left_over":"","advice":"","source":{"file":"rules","line":1,"text":"\"yoga\" never overlaps \"lunch\""}},"state":"on","strictness":100,"came_from":"user","words":"","edited":false}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','ebabe1d337a24880f48bc1fb0d90a3c1','{"version":1,"request":"","today":"2026-12-31","busy":[],"rules":["8b9622aaa6341b5e020cf801bf437967","97f40123eff5aeb86c6c63de8e9cf0e2"],"rules_made":2,"dismissed":[],"versions":["8aed16205e0a458949f9f0b84d4b3031"],"plans_undone":0,"picked":"p1","answers":[],"settings":{"count":3,"seconds":10.0,"rounds":3,"repair":true,"judge":true,"stars":true,"strict":false,"no_defaults":[]},"notes":[]}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','d32ca44568eadf57d393e7861c1fe6eb','{"version":1,"request":"","today":"2026-12-31","busy":[],"rules":["8b9622aaa6341b5e020cf801bf437967","97f40123eff5aeb86c6c63de8e9cf0e2"],"rules_made":2,"dismissed":[],"versions":["8aed16205e0a458949f9f0b84d4b3031","d95df4808139e6ed934eda93c2c546e5"],"plans_undone":0,"picked":"p2","answers":[],"settings":{"count":3,"seconds":10.0,"rounds":3,"repair":true,"judge":true,"stars":true,"strict":false,"no_defaults":[]},"notes":[]}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','6100395a728eb95c0a48d41792080f7d','{"format":"planproof-plan","version":1,"name":"p2","span":{"kind":"dated","days":2,"first_date":"2027-05-03"},"steps":[{"id":"s1","title":"Yoga","start":"2027-05-03T08:00","end":"2027-05-03T09:00","cost":{"amount":"10","currency":"$"},"source":{"file":"pasted plan","line":2,"text":"09:00-10:00 Yoga, $10"}},{"id":"s2","title":"Lunch","start":"2027-05-03T12:00","end":"2027-05-03T13:00","cost":{"amount":"20","currency":"$"},"source":{"file":"pasted plan","line":3,"text":"12:00-13:00 Lunch, $20"}},{"id":"s3","title":"Dentist","start":"2027-05-03T15:00","end":"2027-05-03T16:00","source":{"file":"pasted plan","line":4,"text":"15:00-16:00 Dentist"}},{"id":"s4","title":"Swim","start":"2027-05-04T10:00","end":"2027-05-04T11:00","source":{"file":"pasted plan","line":7,"text":"10:00-11:00 Swim"}}],"lines":[{"number":1,"text":"Monday 3 May 2027","role":"heading"},{"number":2,"text":"09:00-10:00 Yoga, $10","role":"step"},{"number":3,"text":"12:00-13:00 Lunch, $20","role":"step"},{"number":4,"text":"15:00-16:00 Dentist","role":"step"},{"number":6,"text":"Tuesday 4 May 2027","role":"heading"},{"number":7,"text":"10:00-11:00 Swim","role":"step"}]}');
INSERT INTO "parts" VALUES('657087235d622d3bd0d54c1009296428','d95df4808139e6ed934eda93c2c546e5','{"id":"p2","plan":"6100395a728eb95c0a48d41792080f7d","made_by":"edited","parent":"p1","batch":2,"offered":true,"round":0,"feedback":"","defaults":[],"asked":[],"records":[{"rule_id":"r1","text":"\"yoga\" never overlaps \"lunch\"","hard":true,"verdict":"holds","explanation":""},{"rule_id":"r2","text":"nothing before 9am","hard":true,"verdict":"broken","explanation":"Yoga (Mon 3 May 08:00–09:00) has 1 hour before 09:00."}],"notes":[]}');
CREATE TABLE workspaces (
	id VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	writes INTEGER NOT NULL, 
	latest INTEGER NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	CONSTRAINT pk_workspaces PRIMARY KEY (id), 
	CONSTRAINT uq_workspaces_folded UNIQUE (folded)
);
INSERT INTO "workspaces" VALUES('657087235d622d3bd0d54c1009296428','Two days','two days',2,2,1);
COMMIT;
