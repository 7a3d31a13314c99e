BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE "match" (
	id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	first_seat INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	boards_shown BOOLEAN NOT NULL, 
	winner INTEGER, 
	end_reason VARCHAR, 
	rematch_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	played_at DATETIME NOT NULL, 
	CONSTRAINT pk_match PRIMARY KEY (id)
);
INSERT INTO "match" VALUES('handover','handover','battleship','{"rules": "tetris"}',1,6,3,0,NULL,NULL,NULL,'2026-12-25 08:57:54.040918','2026-12-25 08:57:54.088344');
INSERT INTO "match" VALUES('turn','turn','battleship','{"rules": "tetris"}',1,5,2,1,NULL,NULL,NULL,'2026-12-25 08:57:54.091313','2026-12-25 08:57:54.103249');
INSERT INTO "match" VALUES('over','over','battleship','{"rules": "tetris"}',1,63,31,0,1,'played out','2373e9f137923e70fdb1d4e2','2026-12-25 08:57:54.122002','2026-12-25 08:57:54.239270');
INSERT INTO "match" VALUES('2373e9f137923e70fdb1d4e2','over','battleship','{"rules": "tetris"}',2,0,0,0,NULL,NULL,NULL,'2026-12-25 08:57:54.244689','2026-12-25 08:57:54.244689');
CREATE TABLE move (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	notation VARCHAR NOT NULL, 
	played_at DATETIME NOT NULL, 
	CONSTRAINT pk_move PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_move_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "move" VALUES('handover',1,'A5','2026-12-25 08:57:54.079203');
INSERT INTO "move" VALUES('handover',2,'A1','2026-12-25 08:57:54.084582');
INSERT INTO "move" VALUES('handover',3,'H1','2026-12-25 08:57:54.088344');
INSERT INTO "move" VALUES('turn',1,'A5','2026-12-25 08:57:54.099217');
INSERT INTO "move" VALUES('turn',2,'A1','2026-12-25 08:57:54.103249');
INSERT INTO "move" VALUES('over',1,'G6','2026-12-25 08:57:54.129486');
INSERT INTO "move" VALUES('over',2,'A1','2026-12-25 08:57:54.133782');
INSERT INTO "move" VALUES('over',3,'G7','2026-12-25 08:57:54.138040');
INSERT INTO "move" VALUES('over',4,'A2','2026-12-25 08:57:54.141582');
INSERT INTO "move" VALUES('over',5,'G8','2026-12-25 08:57:54.145243');
INSERT INTO "move" VALUES('over',6,'A3','2026-12-25 08:57:54.148899');
INSERT INTO "move" VALUES('over',7,'H8','2026-12-25 08:57:54.152364');
INSERT INTO "move" VALUES('over',8,'B3','2026-12-25 08:57:54.155800');
INSERT INTO "move" VALUES('over',9,'A7','2026-12-25 08:57:54.160141');
INSERT INTO "move" VALUES('over',10,'A6','2026-12-25 08:57:54.163604');
INSERT INTO "move" VALUES('over',11,'B7','2026-12-25 08:57:54.166963');
INSERT INTO "move" VALUES('over',12,'A7','2026-12-25 08:57:54.170173');
INSERT INTO "move" VALUES('over',13,'A8','2026-12-25 08:57:54.173651');
INSERT INTO "move" VALUES('over',14,'B6','2026-12-25 08:57:54.176809');
INSERT INTO "move" VALUES('over',15,'B8','2026-12-25 08:57:54.181032');
INSERT INTO "move" VALUES('over',16,'B7','2026-12-25 08:57:54.184719');
INSERT INTO "move" VALUES('over',17,'A5','2026-12-25 08:57:54.188540');
INSERT INTO "move" VALUES('over',18,'C6','2026-12-25 08:57:54.191865');
INSERT INTO "move" VALUES('over',19,'B5','2026-12-25 08:57:54.195259');
INSERT INTO "move" VALUES('over',20,'C7','2026-12-25 08:57:54.198487');
INSERT INTO "move" VALUES('over',21,'C5','2026-12-25 08:57:54.201710');
INSERT INTO "move" VALUES('over',22,'D6','2026-12-25 08:57:54.205590');
INSERT INTO "move" VALUES('over',23,'D5','2026-12-25 08:57:54.209755');
INSERT INTO "move" VALUES('over',24,'D7','2026-12-25 08:57:54.213780');
INSERT INTO "move" VALUES('over',25,'C8','2026-12-25 08:57:54.217763');
INSERT INTO "move" VALUES('over',26,'E6','2026-12-25 08:57:54.221460');
INSERT INTO "move" VALUES('over',27,'D8','2026-12-25 08:57:54.225119');
INSERT INTO "move" VALUES('over',28,'E7','2026-12-25 08:57:54.228797');
INSERT INTO "move" VALUES('over',29,'E8','2026-12-25 08:57:54.232177');
INSERT INTO "move" VALUES('over',30,'F6','2026-12-25 08:57:54.236003');
INSERT INTO "move" VALUES('over',31,'F8','2026-12-25 08:57:54.239270');
CREATE TABLE person (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_person PRIMARY KEY (id)
);
INSERT INTO "person" VALUES('ann','2026-12-25 08:57:54.040918');
CREATE TABLE screen (
	person_id VARCHAR NOT NULL, 
	client_token VARCHAR NOT NULL, 
	match_id VARCHAR, 
	arrived_at DATETIME NOT NULL, 
	CONSTRAINT pk_screen PRIMARY KEY (person_id, client_token), 
	CONSTRAINT fk_screen_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_screen_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE SET NULL
);
INSERT INTO "screen" VALUES('ann','tab','turn','2026-12-25 08:57:54.111980');
CREATE TABLE seat (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	person_id VARCHAR, 
	computer_level VARCHAR, 
	setup VARCHAR NOT NULL, 
	draft VARCHAR, 
	earlier_wins INTEGER NOT NULL, 
	CONSTRAINT pk_seat PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_seat_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seat_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "seat" VALUES('handover',1,'ann',NULL,'[{"ship": "L", "cells": ["A1", "A2", "A3", "B3"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["C4", "D4", "E4", "F4"]}, {"ship": "Line", "cells": ["H1", "H2", "H3", "H4"]}]',NULL,0);
INSERT INTO "seat" VALUES('handover',2,'ann',NULL,'[{"ship": "L", "cells": ["G6", "G7", "G8", "H8"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]',NULL,0);
INSERT INTO "seat" VALUES('turn',1,'ann',NULL,'[{"ship": "L", "cells": ["A1", "A2", "A3", "B3"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["C4", "D4", "E4", "F4"]}, {"ship": "Line", "cells": ["H1", "H2", "H3", "H4"]}]',NULL,0);
INSERT INTO "seat" VALUES('turn',2,'ann',NULL,'[{"ship": "L", "cells": ["G6", "G7", "G8", "H8"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]',NULL,0);
INSERT INTO "seat" VALUES('over',1,'ann',NULL,'[{"ship": "L", "cells": ["A1", "A2", "A3", "B3"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["C4", "D4", "E4", "F4"]}, {"ship": "Line", "cells": ["H1", "H2", "H3", "H4"]}]',NULL,0);
INSERT INTO "seat" VALUES('over',2,'ann',NULL,'[{"ship": "L", "cells": ["G6", "G7", "G8", "H8"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]',NULL,0);
INSERT INTO "seat" VALUES('2373e9f137923e70fdb1d4e2',1,'ann',NULL,'[{"ship": "L", "cells": ["G7", "E8", "F8", "G8"]}, {"ship": "Block", "cells": ["D4", "E4", "D5", "E5"]}, {"ship": "Line", "cells": ["B6", "C6", "D6", "E6"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]',NULL,1);
INSERT INTO "seat" VALUES('2373e9f137923e70fdb1d4e2',2,'ann',NULL,'[{"ship": "L", "cells": ["H5", "F6", "G6", "H6"]}, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, {"ship": "Line", "cells": ["A1", "B1", "C1", "D1"]}, {"ship": "Line", "cells": ["B3", "B4", "B5", "B6"]}]',NULL,0);
CREATE INDEX ix_match_series_id ON "match" (series_id);
CREATE INDEX ix_seat_person_id ON seat (person_id);
CREATE INDEX ix_screen_arrived_at ON screen (arrived_at);
CREATE INDEX ix_screen_match_id ON screen (match_id);
COMMIT;
