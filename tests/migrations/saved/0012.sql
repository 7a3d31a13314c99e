BEGIN TRANSACTION;
CREATE TABLE account (
	person_id VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	username_key VARCHAR NOT NULL, 
	email_key VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, search_key VARCHAR DEFAULT '' NOT NULL, picture VARCHAR, banned BOOLEAN DEFAULT 0 NOT NULL, look_key VARCHAR, lower_look_key VARCHAR, 
	CONSTRAINT pk_account PRIMARY KEY (person_id), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "account" VALUES('5bc28208625068aaee0e3c44','Ännchen','ann@example.org','$argon2id$v=19$m=65536,t=3,p=4$8eN3L3tGWf3GG/FON6mlnA$mauR9MNjPByVGIrlC/7ltrySh0jw54UakOnO8L0kaEM','ännchen','ann@example.org','2030-01-01 00:00:00.000000','annchen','c277ea8f057ed2c5',0,'ännchen','ännchen');
INSERT INTO "account" VALUES('b882b1769bc5fb1204c791e0','Bo','bo@example.org','$argon2id$v=19$m=65536,t=3,p=4$pGZb6tmd2z/Ik85y1Ct6DA$EqsPOqwPSMQO2X3ywL3ptLTVorQHv/X4HjTNoGimz8c','bo','bo@example.org','2030-01-01 00:00:00.000000','bo',NULL,0,'bo','bo');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE block (
	account_id VARCHAR NOT NULL, 
	blocked_id VARCHAR NOT NULL, 
	CONSTRAINT pk_block PRIMARY KEY (account_id, blocked_id), 
	CONSTRAINT fk_block_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_block_blocked_id FOREIGN KEY(blocked_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE friend (
	account_id VARCHAR NOT NULL, 
	friend_id VARCHAR NOT NULL, 
	unread INTEGER NOT NULL, 
	CONSTRAINT pk_friend PRIMARY KEY (account_id, friend_id), 
	CONSTRAINT fk_friend_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_friend_friend_id FOREIGN KEY(friend_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "friend" VALUES('b882b1769bc5fb1204c791e0','5bc28208625068aaee0e3c44',0);
INSERT INTO "friend" VALUES('5bc28208625068aaee0e3c44','b882b1769bc5fb1204c791e0',1);
CREATE TABLE invite (
	code VARCHAR NOT NULL, 
	host_name VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	options VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	by_hand BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	match_id VARCHAR, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invite PRIMARY KEY (code), 
	CONSTRAINT fk_invite_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "invite" VALUES('9860d1852e191854b78b758a','Ännchen','battleship','{"rules": "tetris"}','5bc28208625068aaee0e3c44',0,1,'1d222b6d154bd4391cb5ca60','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('909a999ce1d3e0ee25ddc127','Ännchen','battleship','{"rules": "tetris"}','5bc28208625068aaee0e3c44',0,1,'6058655eba67576c5e621a49','2030-01-02 00:00:00.000000');
INSERT INTO "invite" VALUES('b4d92312cd13eee75779a354','Guest','battleship','{"rules": "tetris"}','guest',0,0,NULL,'2030-01-02 00:00:00.000000');
CREATE TABLE last_action (
	sender VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	leads_to VARCHAR NOT NULL, 
	refusal VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	PRIMARY KEY (sender)
);
CREATE TABLE letter (
	sender_id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	CONSTRAINT pk_letter PRIMARY KEY (id), 
	CONSTRAINT fk_letter_sender_id FOREIGN KEY(sender_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_letter_recipient_id FOREIGN KEY(recipient_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "letter" VALUES('b882b1769bc5fb1204c791e0','5bc28208625068aaee0e3c44',1,'Again?','2030-01-01 00:00:00.000000');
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
	played_at DATETIME NOT NULL, name VARCHAR DEFAULT '' NOT NULL, turn_limit INTEGER, seconds_played FLOAT DEFAULT '0' NOT NULL, turn_seconds FLOAT DEFAULT '0' NOT NULL, counted_to DATETIME, rated BOOLEAN DEFAULT 0 NOT NULL, offered_by INTEGER, declined BOOLEAN DEFAULT 0 NOT NULL, hints INTEGER DEFAULT '0' NOT NULL, shared BOOLEAN DEFAULT 0 NOT NULL, earlier_draws INTEGER DEFAULT '0' NOT NULL, short_games_spent BOOLEAN DEFAULT 0 NOT NULL, side_by_side BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_match PRIMARY KEY (id)
);
INSERT INTO "match" VALUES('2e3bd47fe2c5437533ac3043','2e3bd47fe2c5437533ac3043','battleship','{"rules": "tetris"}',1,6,3,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','Tea ☕',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('b1c69fbc745d586c44cc085f','b1c69fbc745d586c44cc085f','battleship','{"rules": "tetris"}',1,7,3,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('055341e36f45f782c34f8f7b','055341e36f45f782c34f8f7b','battleship','{"rules": "tetris"}',1,9,3,0,1,'conceded','8993226133b155940ec49de6','2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,1,0,0,0);
INSERT INTO "match" VALUES('7ead873e995e3e1bac560641','7ead873e995e3e1bac560641','battleship','{"rules": "tetris"}',1,0,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,1);
INSERT INTO "match" VALUES('96c624705b3bc4369e66ac6f','96c624705b3bc4369e66ac6f','battleship','{"rules": "tetris"}',1,2,0,1,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('7e5ff4c4b22f10f15dc5c996','7e5ff4c4b22f10f15dc5c996','battleship','{"rules": "classic", "firing": "salvo"}',1,1,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('889d37531a47f9140c7be445','889d37531a47f9140c7be445','battleship','{"rules": "tetris"}',1,2,1,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,1,0,0,0,0);
INSERT INTO "match" VALUES('8993226133b155940ec49de6','055341e36f45f782c34f8f7b','battleship','{"rules": "tetris"}',2,0,0,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('1d222b6d154bd4391cb5ca60','1d222b6d154bd4391cb5ca60','battleship','{"rules": "tetris"}',1,3,2,0,1,'conceded',NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('6058655eba67576c5e621a49','6058655eba67576c5e621a49','battleship','{"rules": "tetris"}',1,2,2,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',60,0.0,0.0,'2030-01-01 00:00:00.000000',1,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('45cb2c4721324946608e7827','45cb2c4721324946608e7827','connect-four','{}',1,43,42,0,NULL,'played out','97e282460b42d2cbea79169e','2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,0,0,0);
INSERT INTO "match" VALUES('97e282460b42d2cbea79169e','45cb2c4721324946608e7827','connect-four','{}',2,1,1,0,NULL,NULL,NULL,'2030-01-01 00:00:00.000000','2030-01-01 00:00:00.000000','',NULL,0.0,0.0,'2030-01-01 00:00:00.000000',0,NULL,0,0,0,1,0,0);
CREATE TABLE message (
	id INTEGER NOT NULL, 
	match_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	CONSTRAINT pk_message PRIMARY KEY (id), 
	CONSTRAINT fk_message_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_message_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
INSERT INTO "message" VALUES(1,'1d222b6d154bd4391cb5ca60','b882b1769bc5fb1204c791e0',2,'Well played 🙂','2030-01-01 00:00:00.000000');
CREATE TABLE move (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	notation VARCHAR NOT NULL, 
	played_at DATETIME NOT NULL, by_clock BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_move PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_move_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "move" VALUES('2e3bd47fe2c5437533ac3043',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('2e3bd47fe2c5437533ac3043',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('2e3bd47fe2c5437533ac3043',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('b1c69fbc745d586c44cc085f',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('b1c69fbc745d586c44cc085f',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('b1c69fbc745d586c44cc085f',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('055341e36f45f782c34f8f7b',1,'A1','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('055341e36f45f782c34f8f7b',2,'B2','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('055341e36f45f782c34f8f7b',3,'C3','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('889d37531a47f9140c7be445',1,'D4','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('1d222b6d154bd4391cb5ca60',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('1d222b6d154bd4391cb5ca60',2,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('6058655eba67576c5e621a49',1,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('6058655eba67576c5e621a49',2,'E5','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',1,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',2,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',3,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',4,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',5,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',6,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',7,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',8,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',9,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',10,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',11,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',12,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',13,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',14,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',15,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',16,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',17,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',18,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',19,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',20,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',21,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',22,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',23,'B','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',24,'A','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',25,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',26,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',27,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',28,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',29,'D','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',30,'C','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',31,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',32,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',33,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',34,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',35,'F','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',36,'E','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',37,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',38,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',39,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',40,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',41,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('45cb2c4721324946608e7827',42,'G','2030-01-01 00:00:00.000000',0);
INSERT INTO "move" VALUES('97e282460b42d2cbea79169e',1,'D','2030-01-01 00:00:00.000000',0);
CREATE TABLE mute (
	match_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	CONSTRAINT pk_mute PRIMARY KEY (match_id, person_id), 
	CONSTRAINT fk_mute_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_mute_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE
);
CREATE TABLE person (
	id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_person PRIMARY KEY (id)
);
INSERT INTO "person" VALUES('guest','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('5bc28208625068aaee0e3c44','2030-01-01 00:00:00.000000');
INSERT INTO "person" VALUES('b882b1769bc5fb1204c791e0','2030-01-01 00:00:00.000000');
CREATE TABLE picture (
	account_id VARCHAR NOT NULL, 
	webp BLOB NOT NULL, 
	CONSTRAINT pk_picture PRIMARY KEY (account_id), 
	CONSTRAINT fk_picture_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "picture" VALUES('5bc28208625068aaee0e3c44',X'52494646F60100005745425056503820EA010000301D009D012A000100013E51288F46A3A2A121202C00700A09676EE1751441C2AEC8BFFCBEA60124689E7B77F11FC20E6D3E523167D02FFFE8FE000AE823465B9356302F537962F1154E470C055281603740BC455391C30154A09D41A7D8D83B9905525710B44D02F878F015495C3EA4C63905F0F9AC72A9C8E180AC81D7C8127B168772B87D498C720BE1F358E55391C3015903AF9024F62D0EE570FA9318E417C3E6B1CAA7238602B2075F2049EC5A1DCAE1F52631C82F87CD63954E470C05640EBE4093D8B43B95C3EA4C63905F0F9AC72A9C8E180AC81D7C8127B168772B87D498C720BE1F358E55391C3015903AF20000FEFEB272FFFCBABFCADFD40DF87FFFF4163FFD058FFF4163FE8243EFDC963CC49CB943A39A64B84169D2C3B88906C10CC8B4E961DC64523DF249E95EA3442A67BD834E85867D0285820940D34C7405C27C58DC44555C3B06AF0F32A5D40201ADC09DE05E5E1F5E3737983F366EE716DAA05AEA17E9C0DF1B2073CD481ADFD0006A778F946099E7A79539A3727E38647AEF8B2BCAF5E1B786642A544F981313D7CEF30A81306302E91E24E0544F981313E97EE0187C87FA6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B311C456A9A6629C2CC47115AA01A1170B310000');
CREATE TABLE playing (
	person_id VARCHAR NOT NULL, 
	match_id VARCHAR NOT NULL, 
	CONSTRAINT pk_playing PRIMARY KEY (person_id), 
	CONSTRAINT fk_playing_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_playing_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "playing" VALUES('5bc28208625068aaee0e3c44','6058655eba67576c5e621a49');
INSERT INTO "playing" VALUES('b882b1769bc5fb1204c791e0','6058655eba67576c5e621a49');
CREATE TABLE rating (
	account_id VARCHAR NOT NULL, 
	ladder VARCHAR NOT NULL, 
	points FLOAT NOT NULL, 
	doubt FLOAT NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_rating PRIMARY KEY (account_id, ladder), 
	CONSTRAINT fk_rating_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "rating" VALUES('5bc28208625068aaee0e3c44','tetris',1.56024031006514564976e+03,1.9448184572371363288e+02,1);
INSERT INTO "rating" VALUES('b882b1769bc5fb1204c791e0','tetris',1.43975968993485435023e+03,1.9448184572371363288e+02,1);
CREATE TABLE request (
	sender_id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	news_to VARCHAR, 
	kind VARCHAR, 
	options VARCHAR, 
	match_id VARCHAR, 
	by_hand BOOLEAN NOT NULL, 
	sent_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_request PRIMARY KEY (id), 
	CONSTRAINT fk_request_sender_id FOREIGN KEY(sender_id) REFERENCES account (person_id) ON DELETE CASCADE, 
	CONSTRAINT fk_request_recipient_id FOREIGN KEY(recipient_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "request" VALUES('5bc28208625068aaee0e3c44','b882b1769bc5fb1204c791e0','022a3d87ab3c1896d04144a6','accepted','5bc28208625068aaee0e3c44',NULL,NULL,NULL,0,'2030-01-01 00:00:00.000000','2030-01-31 00:00:00.000000');
CREATE TABLE reset_link (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_reset_link PRIMARY KEY (id), 
	CONSTRAINT fk_reset_link_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE reset_mail (
	account_id VARCHAR NOT NULL, 
	site VARCHAR NOT NULL, 
	asked_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_reset_mail PRIMARY KEY (account_id), 
	CONSTRAINT fk_reset_mail_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE TABLE review (
	match_id VARCHAR NOT NULL, 
	stage VARCHAR NOT NULL, 
	results VARCHAR NOT NULL, 
	CONSTRAINT pk_review PRIMARY KEY (match_id, stage), 
	CONSTRAINT fk_review_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE
);
INSERT INTO "review" VALUES('055341e36f45f782c34f8f7b','shots','[{"odds": [116, 176, 213, 236, 236, 211, 183, 116, 183, 256, 280, 291, 291, 281, 256, 176, 211, 281, 299, 307, 307, 299, 280, 213, 236, 291, 307, 316, 316, 307, 291, 236, 236, 291, 307, 316, 316, 307, 291, 236, 213, 280, 299, 307, 307, 299, 281, 211, 176, 256, 281, 291, 291, 280, 256, 183, 116, 183, 211, 236, 236, 213, 176, 116], "exact": true, "empty": []}, {"odds": [116, 176, 213, 236, 236, 211, 183, 116, 183, 256, 280, 291, 291, 281, 256, 176, 211, 281, 299, 307, 307, 299, 280, 213, 236, 291, 307, 316, 316, 307, 291, 236, 236, 291, 307, 316, 316, 307, 291, 236, 213, 280, 299, 307, 307, 299, 281, 211, 176, 256, 281, 291, 291, 280, 256, 183, 116, 183, 211, 236, 236, 213, 176, 116], "exact": true, "empty": []}, {"odds": [null, 111, 183, 215, 247, 218, 188, 120, 118, 241, 294, 302, 298, 287, 262, 181, 182, 281, 308, 315, 313, 305, 286, 219, 215, 305, 314, 322, 322, 314, 297, 243, 247, 299, 313, 322, 322, 313, 298, 242, 220, 287, 305, 313, 314, 305, 287, 217, 182, 262, 287, 298, 297, 286, 262, 188, 120, 188, 217, 242, 243, 219, 181, 120], "exact": true, "empty": []}]');
INSERT INTO "review" VALUES('055341e36f45f782c34f8f7b','fleets','[25, 22, 24, 23, 22, 29, 21, 27, 22, 27, 22, 31, 20, 31, 25, 25, 24, 26, 23, 24, 21, 23, 24, 21, 28, 30, 21, 23, 27, 21, 20, 22, 24, 21, 28, 31, 20, 31, 25, 22, 25, 26, 29, 30, 27, 26, 27, 30, 27, 29, 29, 30, 27, 31, 29, 28, 27, 29, 29, 27, 26, 29, 24, 25, 29, 29, 26, 27, 27, 25, 25, 27, 28, 26, 27, 30, 26, 30, 28, 28]');
CREATE TABLE screen (
	person_id VARCHAR NOT NULL, 
	client_token VARCHAR NOT NULL, 
	match_id VARCHAR, 
	arrived_at DATETIME NOT NULL, 
	CONSTRAINT pk_screen PRIMARY KEY (person_id, client_token), 
	CONSTRAINT fk_screen_person_id FOREIGN KEY(person_id) REFERENCES person (id) ON DELETE CASCADE, 
	CONSTRAINT fk_screen_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE SET NULL
);
CREATE TABLE seat (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	person_id VARCHAR, 
	computer_level VARCHAR, 
	setup VARCHAR NOT NULL, 
	draft VARCHAR, 
	earlier_wins INTEGER NOT NULL, name VARCHAR DEFAULT '' NOT NULL, by_hand BOOLEAN DEFAULT 0 NOT NULL, ratings VARCHAR, hits INTEGER, shots INTEGER, deleted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_seat PRIMARY KEY (match_id, number), 
	CONSTRAINT fk_seat_match_id FOREIGN KEY(match_id) REFERENCES "match" (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seat_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "seat" VALUES('2e3bd47fe2c5437533ac3043',1,'guest',NULL,'[{"ship": "L", "cells": ["G7", "E8", "F8", "G8"]}, {"ship": "Block", "cells": ["D4", "E4", "D5", "E5"]}, {"ship": "Line", "cells": ["B6", "C6", "D6", "E6"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Zoë',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('2e3bd47fe2c5437533ac3043',2,'guest',NULL,'[{"ship": "L", "cells": ["H5", "F6", "G6", "H6"]}, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, {"ship": "Line", "cells": ["A1", "B1", "C1", "D1"]}, {"ship": "Line", "cells": ["B3", "B4", "B5", "B6"]}]','null',0,'Max',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('b1c69fbc745d586c44cc085f',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "G2", "G3", "H3"]}, {"ship": "Block", "cells": ["G6", "H6", "G7", "H7"]}, {"ship": "Line", "cells": ["F4", "F5", "F6", "F7"]}, {"ship": "Line", "cells": ["B1", "C1", "D1", "E1"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('b1c69fbc745d586c44cc085f',2,'guest',NULL,'[{"ship": "L", "cells": ["C1", "A2", "B2", "C2"]}, {"ship": "Block", "cells": ["A6", "B6", "A7", "B7"]}, {"ship": "Line", "cells": ["E6", "F6", "G6", "H6"]}, {"ship": "Line", "cells": ["E1", "E2", "E3", "E4"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('055341e36f45f782c34f8f7b',1,'guest',NULL,'[{"ship": "L", "cells": ["F3", "G3", "H3", "F4"]}, {"ship": "Block", "cells": ["B7", "C7", "B8", "C8"]}, {"ship": "Line", "cells": ["D6", "E6", "F6", "G6"]}, {"ship": "Line", "cells": ["C3", "C4", "C5", "C6"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('055341e36f45f782c34f8f7b',2,'guest',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B1", "C1", "B2", "C2"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}, {"ship": "Line", "cells": ["H4", "H5", "H6", "H7"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('7ead873e995e3e1bac560641',1,'guest',NULL,'[{"ship": "L", "cells": ["C5", "C6", "C7", "D7"]}, {"ship": "Block", "cells": ["F7", "G7", "F8", "G8"]}, {"ship": "Line", "cells": ["C1", "C2", "C3", "C4"]}, {"ship": "Line", "cells": ["A4", "A5", "A6", "A7"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('7ead873e995e3e1bac560641',2,'guest',NULL,'[{"ship": "L", "cells": ["C3", "D3", "D4", "D5"]}, {"ship": "Block", "cells": ["C6", "D6", "C7", "D7"]}, {"ship": "Line", "cells": ["E1", "F1", "G1", "H1"]}, {"ship": "Line", "cells": ["F3", "F4", "F5", "F6"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('96c624705b3bc4369e66ac6f',1,'guest',NULL,'null','[null, {"ship": "Block", "cells": ["G7", "H7", "G8", "H8"]}, null, null]',0,'',1,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('96c624705b3bc4369e66ac6f',2,'guest',NULL,'null','null',0,'',1,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('7e5ff4c4b22f10f15dc5c996',1,'guest',NULL,'[{"ship": "Aircraft Carrier", "cells": ["A2", "A3", "A4", "A5", "A6"]}, {"ship": "Battleship", "cells": ["F3", "F4", "F5", "F6"]}, {"ship": "Destroyer", "cells": ["G3", "H3", "I3"]}, {"ship": "Submarine", "cells": ["C4", "C5", "C6"]}, {"ship": "Patrol Boat", "cells": ["J8", "J9"]}]','"J10"',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('7e5ff4c4b22f10f15dc5c996',2,NULL,'admiral','[{"ship": "Aircraft Carrier", "cells": ["A5", "A6", "A7", "A8", "A9"]}, {"ship": "Battleship", "cells": ["E2", "E3", "E4", "E5"]}, {"ship": "Destroyer", "cells": ["H4", "H5", "H6"]}, {"ship": "Submarine", "cells": ["D8", "D9", "D10"]}, {"ship": "Patrol Boat", "cells": ["H1", "I1"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('889d37531a47f9140c7be445',1,'guest',NULL,'[{"ship": "L", "cells": ["D3", "E3", "F3", "D4"]}, {"ship": "Block", "cells": ["F5", "G5", "F6", "G6"]}, {"ship": "Line", "cells": ["D1", "E1", "F1", "G1"]}, {"ship": "Line", "cells": ["C2", "C3", "C4", "C5"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('889d37531a47f9140c7be445',2,NULL,'recruit','[{"ship": "L", "cells": ["E6", "F6", "G6", "E7"]}, {"ship": "Block", "cells": ["F7", "G7", "F8", "G8"]}, {"ship": "Line", "cells": ["A5", "B5", "C5", "D5"]}, {"ship": "Line", "cells": ["F2", "F3", "F4", "F5"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('8993226133b155940ec49de6',1,'guest',NULL,'[{"ship": "L", "cells": ["G1", "E2", "F2", "G2"]}, {"ship": "Block", "cells": ["C1", "D1", "C2", "D2"]}, {"ship": "Line", "cells": ["A2", "A3", "A4", "A5"]}, {"ship": "Line", "cells": ["A6", "B6", "C6", "D6"]}]','null',1,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('8993226133b155940ec49de6',2,'guest',NULL,'[{"ship": "L", "cells": ["F4", "F5", "F6", "G6"]}, {"ship": "Block", "cells": ["A7", "B7", "A8", "B8"]}, {"ship": "Line", "cells": ["B2", "B3", "B4", "B5"]}, {"ship": "Line", "cells": ["C8", "D8", "E8", "F8"]}]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('1d222b6d154bd4391cb5ca60',1,'5bc28208625068aaee0e3c44',NULL,'[{"ship": "L", "cells": ["E1", "E2", "E3", "F3"]}, {"ship": "Block", "cells": ["G3", "H3", "G4", "H4"]}, {"ship": "Line", "cells": ["G5", "G6", "G7", "G8"]}, {"ship": "Line", "cells": ["D2", "D3", "D4", "D5"]}]','null',0,'Ännchen',0,'[[1500, 200], [1560.2403100651456, 194.48184572371363]]',0,1,0);
INSERT INTO "seat" VALUES('1d222b6d154bd4391cb5ca60',2,'b882b1769bc5fb1204c791e0',NULL,'[{"ship": "L", "cells": ["E4", "F4", "F5", "F6"]}, {"ship": "Block", "cells": ["G2", "H2", "G3", "H3"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}, {"ship": "Line", "cells": ["C3", "D3", "E3", "F3"]}]','null',0,'Bo',0,'[[1500, 200], [1439.7596899348544, 194.48184572371363]]',0,1,0);
INSERT INTO "seat" VALUES('6058655eba67576c5e621a49',1,'5bc28208625068aaee0e3c44',NULL,'[{"ship": "L", "cells": ["A1", "B1", "C1", "A2"]}, {"ship": "Block", "cells": ["G5", "H5", "G6", "H6"]}, {"ship": "Line", "cells": ["C6", "D6", "E6", "F6"]}, {"ship": "Line", "cells": ["E7", "F7", "G7", "H7"]}]','null',0,'Ännchen',0,'[[1560.2403100651456, 194.48184572371363], null]',NULL,NULL,0);
INSERT INTO "seat" VALUES('6058655eba67576c5e621a49',2,'b882b1769bc5fb1204c791e0',NULL,'[{"ship": "L", "cells": ["C6", "D6", "E6", "C7"]}, {"ship": "Block", "cells": ["B3", "C3", "B4", "C4"]}, {"ship": "Line", "cells": ["F5", "F6", "F7", "F8"]}, {"ship": "Line", "cells": ["G3", "G4", "G5", "G6"]}]','null',0,'Bo',0,'[[1439.7596899348544, 194.48184572371363], null]',NULL,NULL,0);
INSERT INTO "seat" VALUES('45cb2c4721324946608e7827',1,'guest',NULL,'[]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('45cb2c4721324946608e7827',2,'guest',NULL,'[]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('97e282460b42d2cbea79169e',1,'guest',NULL,'[]','null',0,'',0,NULL,NULL,NULL,0);
INSERT INTO "seat" VALUES('97e282460b42d2cbea79169e',2,'guest',NULL,'[]','null',0,'',0,NULL,NULL,NULL,0);
CREATE TABLE session (
	id VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_session PRIMARY KEY (id), 
	CONSTRAINT fk_session_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
INSERT INTO "session" VALUES('3fbcb3d5a9ef578a8877c9eeda1056be','5bc28208625068aaee0e3c44','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('b6d6f760228be6490d1850f3b4982275','b882b1769bc5fb1204c791e0','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('241bce0272f055b451bf898bf5218cc4','5bc28208625068aaee0e3c44','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('5c2825b9d7fbe84bcda08ad02c7c0e51','b882b1769bc5fb1204c791e0','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('c817d14f6ae6ed31355e15384099f4e9','5bc28208625068aaee0e3c44','2030-04-01 00:00:00.000000');
INSERT INTO "session" VALUES('f34538bb3e4f7756e3d78e66d873a4ee','b882b1769bc5fb1204c791e0','2030-04-01 00:00:00.000000');
CREATE TABLE ticket (
	account_id VARCHAR NOT NULL, 
	queue VARCHAR NOT NULL, 
	guest_id VARCHAR NOT NULL, 
	by_hand BOOLEAN NOT NULL, 
	since DATETIME NOT NULL, 
	CONSTRAINT pk_ticket PRIMARY KEY (account_id, queue), 
	CONSTRAINT fk_ticket_account_id FOREIGN KEY(account_id) REFERENCES account (person_id) ON DELETE CASCADE
);
CREATE INDEX ix_match_series_id ON "match" (series_id);
CREATE INDEX ix_seat_person_id ON seat (person_id);
CREATE INDEX ix_screen_match_id ON screen (match_id);
CREATE INDEX ix_screen_arrived_at ON screen (arrived_at);
CREATE UNIQUE INDEX ix_account_username_key ON account (username_key);
CREATE UNIQUE INDEX ix_account_email_key ON account (email_key);
CREATE INDEX ix_session_account_id ON session (account_id);
CREATE INDEX ix_reset_link_account_id ON reset_link (account_id);
CREATE INDEX ix_playing_match_id ON playing (match_id);
CREATE INDEX ix_invite_person_id ON invite (person_id);
CREATE INDEX ix_message_person_id ON message (person_id);
CREATE INDEX ix_message_match_id ON message (match_id);
CREATE INDEX ix_match_unused ON "match" (played_at) WHERE moves = 0;
CREATE INDEX ix_session_expires_at ON session (expires_at);
CREATE INDEX ix_invite_expires_at ON invite (expires_at);
CREATE INDEX ix_mute_person_id ON mute (person_id);
CREATE INDEX ix_friend_friend_id ON friend (friend_id);
CREATE INDEX ix_block_blocked_id ON block (blocked_id);
CREATE INDEX ix_request_recipient_id ON request (recipient_id);
CREATE INDEX ix_request_expires_at ON request (expires_at);
CREATE INDEX ix_request_sender_id ON request (sender_id);
CREATE INDEX ix_letter_recipient_id ON letter (recipient_id);
CREATE INDEX ix_letter_conversation ON letter (sender_id, recipient_id, id);
CREATE INDEX ix_last_action_started_at ON last_action (started_at);
CREATE INDEX ix_account_look_key ON account (look_key);
CREATE INDEX ix_account_lower_look_key ON account (lower_look_key);
CREATE INDEX ix_rating_ladder ON rating (ladder, points, games, doubt, account_id);
COMMIT;
