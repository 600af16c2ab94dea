CREATE DATABASE IF NOT EXISTS `ferry`;
USE `ferry`;

CREATE TABLE `accounts` (
  `id` int unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(64) NOT NULL,
  `cd_key` char(8) NOT NULL,
  `visits` int unsigned NOT NULL DEFAULT 1,
  `savings` decimal(12,2) NOT NULL DEFAULT 0.00,
  `paid_until` date NOT NULL DEFAULT (CURDATE()),
  `banned_until` datetime DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `name` (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;

CREATE TABLE `gifts` (
  `id` int unsigned NOT NULL AUTO_INCREMENT,
  `account_id` int unsigned NOT NULL,
  `gold` int NOT NULL,
  `outcome` enum('given','refused') NOT NULL,
  `at` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`),
  FOREIGN KEY (`account_id`) REFERENCES `accounts` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
