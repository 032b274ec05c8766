BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "history" VALUES('8b11f194c01e12027af35abfa3ad092a',1,'Started',1798221798,'3636d2ae812492fa15f239490b2b308b',NULL,NULL,NULL);
INSERT INTO "history" VALUES('8b11f194c01e12027af35abfa3ad092a',2,'Added r6',1798221798,'4efefba1919b27228137cd8668c6dd98',1,NULL,NULL);
INSERT INTO "history" VALUES('8b11f194c01e12027af35abfa3ad092a',3,'Undid: Added r6',1798221798,'95579709755234f6f6169c2aaf4cb635',NULL,2,1);
CREATE TABLE parts (
	workspace VARCHAR(32) NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_parts PRIMARY KEY (workspace, digest), 
	CONSTRAINT fk_parts_workspace FOREIGN KEY(workspace) REFERENCES workspaces (id)
);
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','7fc761472314d530bbf9035be5203baf','{"id":"p3","plan":"81631f721490bd477171ee3da67f9bb9","made_by":"revised","parent":"p1","batch":2,"offered":false,"round":2,"feedback":"fewer stalls''); --","model":"ollama:small","defaults":[{"text":"\"lunch\" comes first","sentence":"\"lunch\" comes first","strength":"default","priority":"medium","origin":"built-in","confirmed":false,"left_over":"","advice":"","source":{"text":""}}],"asked":[{"text":"\"lunch\" starts at 13:00","sentence":"\"lunch\" starts at 13:00","strength":"hard","priority":"medium","origin":"typed","confirmed":false,"left_over":"","advice":"","source":{"text":""}}],"records":[{"rule_id":"r1","text":"pills","hard":true,"verdict":"broken","explanation":"None."},{"text":"hours","hard":false,"verdict":"holds","explanation":""}],"opinion":{"model":"ollama:small","preferences":["cosy"],"tastes":[{"preference":"cosy","level":"partly","reason":"It is busy.","steps":["s1"],"suggestion":"Drop one."}],"stars":3},"notes":["A note."]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','3636d2ae812492fa15f239490b2b308b','{"version":1,"request":"Plan the fête.\r\nIt is on Saturday.\u0000","today":"2027-04-30","tasks":"2bbed889368dd2cec1775a32f68cca8c","busy":["7ba4e2ea39ceffbc13240c75ede062c6"],"rules":["9bdfa2ef2fcbb591dbe7dbc20e6d1761","da7def90e7da60eaff1b7d7d77745a08","f729a9d57ba9d5adc6b43ecf6f32ce39"],"rules_made":5,"dismissed":["no dogs"],"versions":["61df7c1acd3b001ca387d5eb7c8e1381","7fc761472314d530bbf9035be5203baf"],"plans_undone":1,"picked":"p1","answers":[{"gap":{"kind":"match","title":"Stall 1","about":"meal"},"value":"yes"}],"settings":{"count":2,"seconds":2.5,"rounds":1,"repair":false,"judge":false,"stars":false,"strict":true,"sample":-7,"no_defaults":["meals"]},"conflict":{"rules":["pills"],"readings":["every \"meal\" is followed by \"pill\" within 30 minutes"],"minimal":true,"explanation":"No.","ways_out":[{"text":"Allow more","rule_id":"r1","reading":"every \"meal\" is followed by \"pill\" within 30 minutes","gives_up":"Time","plan_id":"p3"},{"text":"Drop","default":"hours","gives_up":"","plan_id":"p3"}]},"notes":["Found 2 rules."]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','7ba4e2ea39ceffbc13240c75ede062c6','{"name":"zoe.ics","data":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4+fr7/P3+/w==","who":"Zoë"}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','75998e9089bd593d7b3ded27deda03d0','{"format":"planproof-plan","version":1,"name":"fete.md","span":{"kind":"dated","days":10,"first_date":"2027-05-03"},"steps":[{"id":"s1","title":"Stall 1 of fete.md","start":"2027-05-03T10:00","end":"2027-05-03T10:45","who":["Zoë"],"cost":{"amount":"12.50","currency":"EUR"},"uses":{"table":"1/3"}},{"id":"s2","title":"Stall 2 of fete.md","start":"2027-05-03T11:00","end":"2027-05-03T11:45","who":["Zoë"],"cost":{"amount":"12.50","currency":"EUR"},"uses":{"table":"1/3"}},{"id":"s3","title":"Stall 3 of fete.md","start":"2027-05-03T12:00","end":"2027-05-03T12:45","who":["Zoë"],"cost":{"amount":"12.50","currency":"EUR"},"uses":{"table":"1/3"}}]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','2bbed889368dd2cec1775a32f68cca8c','{"name":"tasks.csv","data":"VGFzayxEdXJhdGlvbgpCdW50aW5nLDFoCg=="}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','9bdfa2ef2fcbb591dbe7dbc20e6d1761','{"id":"r1","rule":{"text":"pills after meals, roughly “soon”","sentence":"every \"meal\" is followed by \"pill\" within 30 minutes","strength":"high","priority":"low","origin":"model","confirmed":true,"left_over":"roughly","advice":"Say how soon.","source":{"file":"rules.txt","line":4,"text":"pills after meals"},"id":"r1"},"state":"off","strictness":71,"came_from":"request","words":"she needs her pills after meals","ambiguity":{"question":"How soon?","choices":[{"label":"within 30 minutes","sentence":"every \"meal\" is followed by \"pill\" within 30 minutes"}]},"edited":true}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','61df7c1acd3b001ca387d5eb7c8e1381','{"id":"p1","plan":"75998e9089bd593d7b3ded27deda03d0","made_by":"brought","batch":1,"offered":true,"round":0,"feedback":"","defaults":[],"asked":[],"records":[],"notes":[]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','da7def90e7da60eaff1b7d7d77745a08','{"id":"r3","rule":{"text":"cosy","strength":"low","priority":"medium","origin":"typed","confirmed":false,"left_over":"","advice":"","source":{"text":""}},"state":"on","strictness":20,"came_from":"user","words":"","edited":false}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','81631f721490bd477171ee3da67f9bb9','{"format":"planproof-plan","version":1,"name":"p3","span":{"kind":"dated","days":10,"first_date":"2027-05-03"},"steps":[{"id":"s1","title":"Stall 1 of p3","start":"2027-05-03T10:00","end":"2027-05-03T10:45","who":["Zoë"],"cost":{"amount":"12.50","currency":"EUR"},"uses":{"table":"1/3"}},{"id":"s2","title":"Stall 2 of p3","start":"2027-05-03T11:00","end":"2027-05-03T11:45","who":["Zoë"],"cost":{"amount":"12.50","currency":"EUR"},"uses":{"table":"1/3"}}]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','f729a9d57ba9d5adc6b43ecf6f32ce39','{"id":"r4","rule":{"text":"ltl: G(\"meal\" -> F tag:meds)","sentence":"ltl: G(\"meal\" -> F tag:meds)","strength":"hard","priority":"medium","origin":"typed","confirmed":false,"left_over":"","advice":"","source":{"text":""}},"state":"on","strictness":100,"came_from":"user","words":"","edited":false}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','2c4884cc6d872afad24cd484bf76d57e','{"id":"r6","rule":{"text":"there is a \"tea\"","sentence":"there is a \"tea\"","strength":"hard","priority":"medium","origin":"typed","confirmed":false,"left_over":"","advice":"","source":{"text":""}},"state":"on","strictness":100,"came_from":"user","words":"","edited":false}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','4efefba1919b27228137cd8668c6dd98','{"version":1,"request":"Plan the fête.\r\nIt is on Saturday.\u0000","today":"2027-04-30","tasks":"2bbed889368dd2cec1775a32f68cca8c","busy":["7ba4e2ea39ceffbc13240c75ede062c6"],"rules":["9bdfa2ef2fcbb591dbe7dbc20e6d1761","da7def90e7da60eaff1b7d7d77745a08","f729a9d57ba9d5adc6b43ecf6f32ce39","2c4884cc6d872afad24cd484bf76d57e"],"rules_made":6,"dismissed":["no dogs"],"versions":["61df7c1acd3b001ca387d5eb7c8e1381","7fc761472314d530bbf9035be5203baf"],"plans_undone":1,"picked":"p1","answers":[{"gap":{"kind":"match","title":"Stall 1","about":"meal"},"value":"yes"}],"settings":{"count":2,"seconds":2.5,"rounds":1,"repair":false,"judge":false,"stars":false,"strict":true,"sample":-7,"no_defaults":["meals"]},"notes":["Found 2 rules."]}');
INSERT INTO "parts" VALUES('8b11f194c01e12027af35abfa3ad092a','95579709755234f6f6169c2aaf4cb635','{"version":1,"request":"Plan the fête.\r\nIt is on Saturday.\u0000","today":"2027-04-30","tasks":"2bbed889368dd2cec1775a32f68cca8c","busy":["7ba4e2ea39ceffbc13240c75ede062c6"],"rules":["9bdfa2ef2fcbb591dbe7dbc20e6d1761","da7def90e7da60eaff1b7d7d77745a08","f729a9d57ba9d5adc6b43ecf6f32ce39"],"rules_made":6,"dismissed":["no dogs"],"versions":["61df7c1acd3b001ca387d5eb7c8e1381","7fc761472314d530bbf9035be5203baf"],"plans_undone":1,"picked":"p1","answers":[{"gap":{"kind":"match","title":"Stall 1","about":"meal"},"value":"yes"}],"settings":{"count":2,"seconds":2.5,"rounds":1,"repair":false,"judge":false,"stars":false,"strict":true,"sample":-7,"no_defaults":["meals"]},"conflict":{"rules":["pills"],"readings":["every \"meal\" is followed by \"pill\" within 30 minutes"],"minimal":true,"explanation":"No.","ways_out":[{"text":"Allow more","rule_id":"r1","reading":"every \"meal\" is followed by \"pill\" within 30 minutes","gives_up":"Time","plan_id":"p3"},{"text":"Drop","default":"hours","gives_up":"","plan_id":"p3"}]},"notes":[]}');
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
INSERT INTO "workspaces" VALUES('8b11f194c01e12027af35abfa3ad092a','Fête ☀','fête ☀',3,3,1);
COMMIT;
